// A ship shows itself, burns and goes down, over the wreck that stays.

/** @import { Board } from "../game/board.js" */
import { drawing } from "../game/board.js";
import { addOver, briefly } from "../game/effects.js";
import { make } from "../shell/dom.js";

/** @param {Board} board @param {number} ship */
export function sink(board, ship) {
  const info = board.fleet[ship];
  if (!info?.at) {
    return;
  }
  // The fires flicker in two groups, since every animation costs a slow phone some of each frame.
  const fires = [make("i", ""), make("i", "")];
  for (let cell = 0; cell < info.length; cell++) {
    const flame = drawing("blaze", "");
    flame.style.setProperty("--cell", String(cell));
    fires[cell % 2]?.append(flame);
  }
  const vessel = make("div", "vessel", drawing(info.class, ""), ...fires);
  const scene = make("div", `sinking ${info.dir === "v" ? "upright" : ""}`, make("div", "whirl"), vessel);
  scene.style.setProperty("--length", String(info.length));
  briefly(addOver(board, board.indexOf(info.at), scene));
}
