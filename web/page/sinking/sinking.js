// A ship shows itself, burns and goes down, over the wreck that stays.

/** @import { Board } from "../game/board.js" */
import { drawing } from "../game/board.js";
import { addOver, pieces } from "../game/effects.js";
import { make } from "../shell/dom.js";

const SINKING_MS = 2_000;

/** @param {Board} board @param {number} ship */
export function sink(board, ship) {
  const info = board.fleet[ship];
  if (!info?.at) {
    return;
  }
  const fires = pieces(info.length);
  for (const fire of fires) {
    fire.append(drawing("blaze", ""));
  }
  const vessel = make("div", "vessel", drawing(info.class, ""), ...fires);
  const scene = make("div", `sinking ${info.dir === "v" ? "upright" : ""}`, make("div", "whirl"), vessel);
  scene.style.setProperty("--length", String(info.length));
  addOver(board, board.indexOf(info.at), scene);
  setTimeout(() => scene.remove(), SINKING_MS);
}
