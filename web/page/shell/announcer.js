// Speaks to a screen reader, without moving the focus.

import { byId, make, showText } from "./dom.js";

const LINES_KEPT = 10;
const GATHER_MS = 50;
/** Lines that come closer than this reach Orca together, and it reads them in any order. */
const APART_MS = 400;

/** @type {string[]} */
let waiting = [];
let count = 0;
let flushedAt = -APART_MS;

/**
 * What comes at the same moment is joined, since a reader may drop all but the last.
 * @param {string} text
 */
export function announce(text) {
  if (waiting.push(text) === 1) {
    setTimeout(flush, Math.max(GATHER_MS, flushedAt + APART_MS - performance.now()));
  }
}

function flush() {
  const region = document.querySelector("dialog[open] > .live") ?? byId("live");
  // A reader skips a line that is the same as the last, so every other one differs by a space.
  const padding = count++ % 2 ? "\u00a0" : "";
  region.append(make("p", "", waiting.join(" ") + padding));
  waiting = [];
  flushedAt = performance.now();
  if (region.childElementCount > LINES_KEPT) {
    region.firstElementChild?.remove();
  }
}

/**
 * Shows a text and announces it, unless it is already on show. An empty one hides the element.
 * @param {string} id
 * @param {string} text
 */
export function showAndAnnounce(id, text) {
  if (text && text !== byId(id).textContent) {
    announce(text);
  }
  showText(id, text);
}
