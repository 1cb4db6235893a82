// Saves a finished game's record as a file.

import { visit } from "../game/game.js";
import { onPress } from "../shell/dom.js";
import { saveFile } from "../shell/files.js";

onPress(".download", () => {
  const { name, record } = visit?.saved ?? {};
  saveFile(`battleship-${name}.json`, JSON.stringify(record, null, 2), "application/json");
});
