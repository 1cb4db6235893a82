// The four captains on the home page: who is chosen, who is beaten, and what the admiral is told.

import { byId, find, findAll, make, showText } from "../shell/dom.js";
import { onSettingsChange } from "../shell/settings.js";
import { savedRecords } from "../shell/storage.js";
import { beatenCaptains } from "../shell/tally.js";

/** As much as the protocol's `history` holds. */
const GAMES = 10;
const SHOTS = 30;

/** A sound game takes at most about 600 characters. Ten damaged ones must still fit in a message. */
const LONGEST_GAME = 700;

const choices = findAll("#levels input", HTMLInputElement);

export function chosenLevel() {
  return find("#levels :checked", HTMLInputElement).value;
}

/** @param {unknown} level */
export function captainsName(level) {
  return choices.find(({ value }) => value === level)?.dataset.captain;
}

export function showCaptains() {
  const beaten = beatenCaptains();
  for (const choice of choices) {
    const label = /** @type {HTMLElement} */ (choice.parentElement);
    const { badge } = beaten.find(({ level }) => level === choice.value) ?? {};
    label.querySelector(".badge")?.remove();
    label.classList.toggle("beaten", Boolean(badge));
    if (badge) {
      label.append(make("span", "badge", make("span", "unseen", ", "), String(badge)));
    }
  }
  showChosen();
}

function showChosen() {
  showText("chosen-captain", find("#levels :checked", HTMLInputElement).dataset.about ?? "");
}

/** How the player played their latest games on a grid of this size, oldest first. @param {number} size */
export function historyOn(size) {
  const games = savedRecords().map(({ record }) => asPlayed(record));
  const usable = games.filter((game) => game.rules?.size === size && game.ships?.length > 0);
  return usable
    .filter((game) => JSON.stringify(game).length < LONGEST_GAME)
    .slice(0, GAMES)
    .reverse();
}

/** @param {any} record A stored record may be damaged. The tab checks what comes of it. */
function asPlayed({ rules, players, seat, shots }) {
  const chosen = [shots].flat().filter((shot) => shot?.by === seat && !shot?.timed_out);
  return { rules, ships: players?.[seat]?.ships, shots: chosen.slice(0, SHOTS).map((shot) => shot?.at) };
}

byId("levels").addEventListener("change", showChosen);
onSettingsChange(showChosen);
addEventListener("recounted", showCaptains);
