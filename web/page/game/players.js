// Each player's face and name, beside their grid.

/** @import { BoardSide, Plate } from "../channel.js" */
import { byId, find } from "../shell/dom.js";

/** @type {Partial<Record<BoardSide, Plate>>} */
export const players = {};

/** What must not be translated: a name, or a cell's. */
let verbatims = /$^/;

/** @param {[Plate, Plate]} plates */
export function showPlayers([near, far]) {
  Object.assign(players, { near, far });
  for (const [side, player] of Object.entries({ near, far })) {
    const plate = byId(`${side}-plate`);
    plate.dataset.state = player.face === "nobody" ? "free" : (player.state ?? "");
    drawFace(find(".face", SVGElement, plate), player);
    find("bdi", HTMLElement, plate).textContent = player.name;
    plate.style.setProperty("--letters", String(player.name.length));
    find(".note", HTMLElement, plate).textContent = player.note;
  }
  const names = [near, far].map(({ name }) => name.replace(/[!-/:-@[-^{-~]/g, "\\$&"));
  verbatims = new RegExp(`(${names.join("|")}|\\b[A-L]\\d\\d?\\b)`);
}

/** @param {SVGElement} svg @param {Plate | undefined} player */
export function drawFace(svg, player) {
  svg.style.setProperty("--hue", String(player?.hue));
  svg.firstElementChild?.setAttribute("href", `#face-${player?.face}`);
}

/** A sentence, with its names and cells marked as not for translation. @param {string} text */
export function marked(text) {
  // French sets some marks off with a space, where no line may break.
  const unbroken = text.replace(/ (?=[!?:;%»])/g, "\u00a0").replaceAll("« ", "«\u00a0");
  return unbroken.split(verbatims).map((piece, index) => (index % 2 ? untranslated(piece) : piece));
}

/** The tab has already isolated a name that needs it. @param {string} text */
function untranslated(text) {
  return Object.assign(document.createElement("span"), { textContent: text, translate: false });
}
