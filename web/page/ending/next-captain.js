// The result card's offer of a stronger captain.

import { visit } from "../game/game.js";
import { drawFace, players } from "../game/players.js";
import { byId, find } from "../shell/dom.js";
import { loadHome } from "../shell/parts.js";
import { beatenCaptains } from "../shell/tally.js";

const button = byId("next-captain", HTMLButtonElement);

/** A captain's face is named after their level. */
export function offerNextCaptain() {
  const beaten = beatenCaptains().find(({ level }) => level === players.far?.face);
  const [level, label] = [beaten?.next].flat();
  button.hidden = !level || byId("game").dataset.mood !== "won";
  byId("result").classList.toggle("offers-next", !button.hidden);
  if (level && players.far) {
    button.value = level;
    drawFace(find("svg", SVGElement, button), { ...players.far, face: level });
    find("span", HTMLElement, button).textContent = String(label);
  }
}

/** The new game has the rules of the one that was just won. */
async function accept() {
  const { size, touching, turn, fleet, clock_ms } = Object(visit?.saved?.record).rules;
  const rules = { size, touching, turn, fleet: fleet.join(), clockMs: clock_ms ?? null };
  (await loadHome()).challenge(button.value, rules);
}

button.addEventListener("click", accept);
addEventListener("recounted", offerNextCaptain);
