// The result card's offer of a stronger captain.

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
  if (level && players.far) {
    button.value = level;
    drawFace(find("svg", SVGElement, button), { ...players.far, face: level });
    find("span", HTMLElement, button).textContent = String(label);
  }
}

button.addEventListener("click", async () => (await loadHome()).challenge(button.value));
addEventListener("recounted", offerNextCaptain);
