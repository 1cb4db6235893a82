// Choosing a cell and firing at it, by touch, mouse or key.

/** @import { Frame } from "../channel.js" */
import { byId, find } from "../shell/dom.js";
import { isFinger, onSettingsChange, settings } from "../shell/settings.js";
import { activate, boards } from "./board.js";
import { launch, spendShell } from "./effects.js";
import { isOffered, scene, targetBoard } from "./headline.js";
import { move, waitingMoves } from "./moves.js";
import { showTip } from "./talk.js";

/** A second try at a shaded cell within this time is a slip, not a decision. */
const SLIP_MS = 700;

/** The cell that a first tap has aimed at, or -1. */
let aimed = -1;
let lastTry = { index: -1, at: 0 };

export function prepareAiming() {
  for (const board of [boards.near, boards.far]) {
    board.part(".enlarge").addEventListener("click", () => activate(board.side));
    board.grid.addEventListener("focusin", (event) => {
      activate(board.side);
      board.moveCursor(Math.max(0, board.indexUnder(event)));
    });
    board.grid.addEventListener("click", (event) => board === targetBoard() && press(board.indexUnder(event), event));
  }
  byId("fire").addEventListener("click", () => {
    // The button is about to go.
    targetBoard().cells[aimed]?.focus({ preventScroll: true });
    fire(aimed);
  });
  onSettingsChange(showTrigger);
}

/** @param {number} index @param {MouseEvent} click */
function press(index, { detail }) {
  // A click that no pointer made is a screen reader's, whose user has already chosen the cell.
  const onlyAims = isFinger && detail > 0 && !settings.oneTap;
  if (index >= 0 && onlyAims && index !== aimed) {
    aim(index);
  } else if (onlyAims || isFinger || detail < 2) {
    fire(index);
  }
}

/** @param {number} index */
function aim(index) {
  aimed = index;
  targetBoard().single("aimed", index);
  showTip(lookAt(index) === "water" ? "" : targetBoard().label(index));
  showTrigger();
}

/** @param {number} index */
function lookAt(index) {
  return targetBoard().cells[index]?.dataset.look;
}

function showTrigger() {
  const isUntried = lookAt(aimed) === "water" || lookAt(aimed) === "ruled-out";
  byId("fire").hidden = !(isOffered("fire") && isUntried);
  find("#fire b").textContent = isUntried ? targetBoard().nameOf(aimed) : "";
  byId("trigger").classList.toggle("unneeded", settings.oneTap);
}

/** The tab decides whether the shot may go, and says why if not. @param {number} index */
export function fire(index) {
  const look = lookAt(index);
  const now = performance.now();
  const isSlip = look === "ruled-out" && lastTry.index === index && now - lastTry.at < SLIP_MS;
  lastTry = { index, at: now };
  if (scene() !== "battle" || !look || isSlip) {
    return;
  }
  move({ type: "fire", at: targetBoard().nameOf(index) });
  if (isOffered("fire") && look === "water") {
    launch(targetBoard(), index);
  }
}

/** @param {Frame} frame @param {boolean} isSameBattle The page showed this battle before the frame. */
export function settleAim({ impacts, layout, headline, settled }, isSameBattle) {
  const hasLanded = impacts?.some(({ side }) => side === "far" || isOffered("pass"));
  if (settled && waitingMoves("fire").length === 0) {
    spendShell();
  }
  if (layout || hasLanded) {
    // An aim outlasts a lost link, which lays the grids again.
    aimed = isSameBattle && !hasLanded && lookAt(aimed) === "water" ? aimed : -1;
    for (const board of [boards.near, boards.far]) {
      board.single("aimed", board === targetBoard() ? aimed : -1);
    }
  }
  if (layout || hasLanded || headline) {
    showTrigger();
  }
}
