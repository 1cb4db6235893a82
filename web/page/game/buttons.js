// What each button of a game does.

/** @import { HallRequest, Move, ReviewStep, Topic } from "../channel.js" */
import { closeDialogs, onPress } from "../shell/dom.js";
import * as link from "../shell/link.js";
import { go } from "../shell/site.js";
import { activeBoard } from "./board.js";
import { move } from "./moves.js";
import { review } from "./review.js";
import { toggleSound } from "./talk.js";

/** @param {Topic} what */
export function report(what) {
  const board = activeBoard();
  link.send({ type: "report", what, side: board.side, at: board.nameOf(board.cursor) });
}

export function prepareButtons() {
  onPress("[data-move], [data-report], [data-reacts]", closeDialogs);
  onPress("[data-move]", ({ dataset }) => move(/** @type {Move} */ ({ type: dataset.move })));
  onPress("[data-report]", ({ dataset }) => report(/** @type {Topic} */ (dataset.report)));
  onPress("[data-step]", ({ dataset }) => review(/** @type {ReviewStep} */ (dataset.step)));
  onPress("[data-hall]", ({ dataset }) =>
    link.send({ type: "hall", what: /** @type {HallRequest} */ ({ type: dataset.hall }) }),
  );
  onPress("[data-leaves]", () => go(""));
  onPress(".mute", toggleSound);
}
