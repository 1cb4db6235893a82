// A shot leaving and landing. None of it holds up the next, and the style sheet stills it for those who ask.

/** @import { Impact } from "../channel.js" */
/** @import { Board } from "./board.js" */
import { byId, make } from "../shell/dom.js";
import { loadSinking } from "../shell/parts.js";
import { activate, activeBoard, boards } from "./board.js";
import { isOffered } from "./headline.js";

/** An effect's pieces stay for as long as a sinking, since taking them away costs a frame. */
const EFFECT_MS = 2_000;
const CLOSE_UP_MS = 1_900;
/** How many cells a close-up shows across, and how many for a sinking. */
const CLOSE_UP = { miss: 3.6, hit: 3.6, sunk: 6 };

/** Too short to notice. A quick answer comes within it, and so does not wait behind a frame for the shell alone. */
const FUSE_MS = 30;
/** As in the style sheet. */
const FLIGHT_MS = 180;

let closeUpTimer = 0;
/** @type {HTMLElement | undefined} */
let shell;
/** When the latest shell arrives. */
let landsAt = 0;

/** The shell stays on its cell until the shot is settled. @param {Board} board @param {number} index */
export function launch(board, index) {
  const flying = make("div", "shell");
  shell?.remove();
  shell = flying;
  landsAt = performance.now() + FUSE_MS + FLIGHT_MS;
  setTimeout(() => shell === flying && addOver(board, index, flying), FUSE_MS);
}

/** Takes away the latest shell, once it has arrived. */
export function spendShell() {
  const spent = shell;
  setTimeout(() => spent?.remove(), landsAt - performance.now());
}

/** @param {Impact} impact */
export function showImpact(impact) {
  if (isOffered("watch") && !byId("game").querySelector(".cell:focus-visible")) {
    activate(impact.side);
  }
  // The result is painted first. Its animations start a frame later, or when the shell gets there.
  if (!document.hidden) {
    requestAnimationFrame(() => setTimeout(land, landsAt - performance.now(), impact));
  }
}

/** @param {Impact} impact */
function land({ side, at, result, ship, word }) {
  const board = boards[side];
  const index = board.indexOf(at);
  const isLarge = board === activeBoard() || byId("game").dataset.shape === "wide";
  briefly(addOver(board, index, make("div", `burst ${result}`, make("i", ""))));
  if (!isLarge) {
    closeIn(board, index, CLOSE_UP[result]);
  }
  if (result === "miss") {
    return;
  }
  byId(`${side}-plate`).classList.add("struck");
  setTimeout(() => byId(`${side}-plate`).classList.remove("struck"), EFFECT_MS);
  if (isLarge) {
    board.part(".word")?.remove();
    briefly(addOver(board, index, make("div", `word ${result}`, word)));
  }
  if (side === "near" && !isOffered("pass") && !isOffered("watch")) {
    briefly(byId("blast").appendChild(make("i", "")));
  }
  if (ship !== undefined) {
    loadSinking().then(({ sink }) => sink(board, ship));
  }
}

/** Fills the small grid's frame with the cells around a shot. @param {Board} board @param {number} index @param {number} across */
function closeIn(board, index, across) {
  const zoom = Math.max(1, board.size / across);
  const shift = (/** @type {number} */ cell) =>
    100 * Math.max(1 - zoom, Math.min(0, 0.5 - (zoom * (cell + 0.5)) / board.size));
  const { style } = board.part(".sea");
  const offset = `${shift(index % board.size)}%, ${shift(Math.floor(index / board.size))}%`;
  style.transform = `translate(${offset}) scale(${zoom})`;
  clearTimeout(closeUpTimer);
  closeUpTimer = setTimeout(() => {
    for (const { root } of [boards.near, boards.far]) {
      root.querySelector(".sea")?.removeAttribute("style");
    }
  }, CLOSE_UP_MS);
}

/** @param {Board} board @param {number} index @param {HTMLElement} piece */
export function addOver(board, index, piece) {
  board.position(piece, index);
  return board.part(".bursts").appendChild(piece);
}

/** @param {Element} piece */
export function briefly(piece) {
  setTimeout(() => piece.remove(), EFFECT_MS);
}
