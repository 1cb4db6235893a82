// A review's controls: its slider, and the shots that mattered most.

/** @import { Frame } from "../channel.js" */
import { marked } from "../game/players.js";
import { review } from "../game/review.js";
import { byId, make } from "../shell/dom.js";
import "./download.js";

const slider = byId("review-step", HTMLInputElement);

/** Where the player has put the slider, until the grids have caught up with it. @type {number | undefined} */
let wanted;

/**
 * @param {[number, number] | undefined} steps The shot's number, and the summary's.
 * @param {Frame["keyShots"]} keyShots They come when the review opens.
 */
export function showReview(steps, keyShots) {
  if (keyShots) {
    wanted = undefined;
    byId("key-shots").replaceChildren(...keyShots.map(keyShotButton));
    if (document.activeElement === byId("game")) {
      byId("next-shot").focus();
    }
  }
  // An answer to an earlier place must not pull it from under the finger.
  if (steps && (wanted ?? steps[0]) === steps[0]) {
    wanted = undefined;
    slider.max = String(steps[1]);
    slider.value = String(steps[0]);
  }
}

/** @param {[number, string]} keyShot */
function keyShotButton([number, text]) {
  const button = make("button", "", make("span", "", ...marked(text)));
  button.dataset.once = "";
  button.addEventListener("click", () => review({ to: number }));
  return button;
}

slider.addEventListener("input", () => {
  wanted = slider.valueAsNumber;
  review({ to: wanted }, true);
});
// The finger has gone, or a key has moved it. If it ended where it began, no answer comes.
for (const ending of ["pointerup", "pointercancel", "blur"]) {
  slider.addEventListener(ending, () => {
    wanted = undefined;
  });
}
