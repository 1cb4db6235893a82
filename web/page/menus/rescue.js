// Runs in the worker's page for a server that cannot be reached, from the browser's cache. That address may be gone for good.

import { byId } from "../shell/dom.js";
import { hasBelongings, saveInFile } from "./belongings.js";

byId("rescue").hidden = !hasBelongings();
byId("rescue-save").addEventListener("click", saveInFile);
