// Saves a finished game's record as a file.

import { visit } from "../game/game.js";
import { onPress } from "../shell/dom.js";

const KEPT_MS = 60_000;

onPress(".download", () => {
  const { name, record } = visit?.saved ?? {};
  const file = new Blob([JSON.stringify(record, null, 2)], { type: "application/json" });
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(file);
  anchor.download = `battleship-${name}.json`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), KEPT_MS);
});
