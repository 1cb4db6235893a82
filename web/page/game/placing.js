// Moving the ships of a whole fleet: by dragging, by two taps, or by keys.
//
// The tab sends ahead where each ship may lie and where it turns to, so that no move waits for the network.

/** @import { Direction, Frame, Lie, Placements, ShipInfo } from "../channel.js" */
import { announce } from "../shell/announcer.js";
import { byId, phrase } from "../shell/dom.js";
import { boards } from "./board.js";
import { isOffered } from "./headline.js";
import { move, waitingMoves } from "./moves.js";
import { showTip } from "./talk.js";

/** @typedef {{ship: number, index: number, dir: Direction}} Place `index` is the top or left cell. */

/** How long a ship stays in an illegal place, to be seen there. */
const MISFIT_MS = 700;

const board = boards.near;

/** @type {Placements} */
let placements = { ships: [], legend: [], free: "" };
/** The ship that a tap has chosen, or -1. */
let chosen = -1;
/** The ship that follows the arrow keys. @type {Place | undefined} */
let lifted;
/** The ship that Enter lifts from open water: the first, and then each after the last one put down. */
let nextShip = 0;
/** @type {{pointer: number, from: Place, grip: number, to: Place, hasMoved: boolean} | undefined} */
let drag;
let returnTimer = 0;

export function preparePlacing() {
  board.grid.addEventListener("pointerdown", beginDrag);
  addEventListener("pointermove", followDrag);
  addEventListener("pointerup", endDrag);
  addEventListener("pointercancel", ({ pointerId }) => {
    if (drag?.pointer === pointerId) {
      drag = undefined;
      drawFleet();
    }
  });
  board.grid.addEventListener("click", (event) => tap(board.indexUnder(event)));
  board.grid.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && board.grid.contains(relatedTarget))) {
      letGo();
    }
  });
  byId("rotate").addEventListener("click", () => rotate(Math.max(chosen, 0)));
}

/** @param {Frame} frame */
export function settlePlacing(frame) {
  placements = frame.placements ?? placements;
  if (frame.layout || (frame.headline && !isOffered("place"))) {
    drag = undefined;
    nextShip = 0;
    letGo();
    choose(-1);
  }
  if ((frame.settled || frame.boards) && isOffered("place") && !lifted && !drag && !returnTimer) {
    drawFleet();
  }
}

/** Where the player last put a ship, even if the tab has yet to hear of it. @param {number} ship @returns {Place} */
function placeOf(ship) {
  const moved = waitingMoves("put_ship")
    .filter((what) => what.ship === ship && what.fits)
    .pop();
  const { at, dir } = moved ?? infoOf(ship);
  return { ship, index: board.indexOf(at ?? ""), dir };
}

/** @param {number} ship */
function infoOf(ship) {
  return /** @type {ShipInfo} */ (board.fleet[ship]);
}

/** @param {number} index @returns {number} The ship on a cell, or -1. */
function shipOn(index) {
  return board.fleet.findIndex((_, ship) => {
    const place = placeOf(ship);
    const [cols, rows] = lieOf(place).span;
    const right = colOf(index) - colOf(place.index);
    const down = rowOf(index) - rowOf(place.index);
    return right >= 0 && right < cols && down >= 0 && down < rows;
  });
}

/** @param {Place} place @returns {Lie} */
function lieOf({ ship, dir }) {
  return placements.ships[ship]?.[dir] ?? { span: [1, 1], mask: "" };
}

/** Why the ship may not lie there, or else how far turning it there would move it. @param {Place} place */
function verdict(place) {
  return placements.legend[lieOf(place).mask.charCodeAt(place.index) - "#".charCodeAt(0)] ?? "";
}

/** @param {Place} place */
function isLegal(place) {
  return typeof verdict(place) === "number";
}

/**
 * The same ship from this column and row, pushed back if it would stick out of the grid.
 * @param {Place} place @param {number} col @param {number} row
 * @returns {Place}
 */
function within(place, col, row) {
  const [cols, rows] = lieOf(place).span;
  return { ...place, index: clamp(row, rows) * board.size + clamp(col, cols) };
}

/** @param {number} start @param {number} extent */
function clamp(start, extent) {
  return Math.max(0, Math.min(start, board.size - extent));
}

/** Draws a ship in a place that it is only trying. @param {Place} place @returns {string} The verdict, in words. */
function tryOut(place) {
  drawFleet();
  const isMisfit = !isLegal(place);
  const reason = isMisfit ? String(verdict(place)) : placements.free;
  board.drawShip(place.ship, place.index, place.dir).classList.toggle("misfit", isMisfit);
  showTip(isMisfit ? `${board.nameOf(place.index)}, ${reason}` : "", "bad");
  return reason;
}

/** The tab announces the outcome either way. @param {Place} place @returns {boolean} Whether it fits. */
function putDown(place) {
  const { ship, index, dir } = place;
  const fits = isLegal(place);
  tryOut(place);
  move({ type: "put_ship", ship, at: board.nameOf(index), dir, fits });
  if (!fits) {
    returnTimer = setTimeout(() => lifted || drag || drawFleet(), MISFIT_MS);
  }
  return fits;
}

function drawFleet() {
  clearTimeout(returnTimer);
  returnTimer = 0;
  for (const ship of board.fleet.keys()) {
    const { index, dir } = placeOf(ship);
    if (isOffered("place")) {
      board.drawShip(ship, index, dir);
    } else {
      board.drawKnown(ship);
    }
  }
}

/** @param {number} ship */
function choose(ship) {
  chosen = ship;
  for (const [index, hull] of board.hulls) {
    hull.classList.toggle("chosen", index === ship);
  }
}

/** @param {number} ship */
function rotate(ship) {
  const from = placeOf(ship);
  const shift = isLegal(from) ? Number(verdict(from)) : 0;
  choose(ship);
  putDown({ ship, index: from.index + shift, dir: from.dir === "h" ? "v" : "h" });
}

/** @param {number} index */
function colOf(index) {
  return index % board.size;
}

/** @param {number} index */
function rowOf(index) {
  return Math.floor(index / board.size);
}

/** A tap chooses a ship, turns the chosen one, or sends it to open water. @param {number} index */
function tap(index) {
  if (index < 0 || !isOffered("place") || drag?.hasMoved) {
    return;
  }
  const ship = shipOn(index);
  if (ship >= 0 && ship === chosen) {
    rotate(ship);
  } else if (ship >= 0) {
    choose(ship);
    const advice = phrase("shipChosen", { ship: infoOf(ship).label });
    showTip(advice);
    announce(advice);
  } else if (chosen >= 0) {
    putDown(within(placeOf(chosen), colOf(index), rowOf(index)));
  }
}

/** @param {PointerEvent} event */
function beginDrag(event) {
  // A second finger.
  if (drag && !event.isPrimary) {
    return;
  }
  const index = board.indexUnder(event);
  const ship = index >= 0 && isOffered("place") && event.button === 0 ? shipOn(index) : -1;
  drag = undefined;
  if (ship >= 0) {
    letGo();
    const from = placeOf(ship);
    drag = { pointer: event.pointerId, from, to: from, grip: index - from.index, hasMoved: false };
  }
}

/** @param {PointerEvent} event */
function followDrag({ clientX, clientY, buttons, pointerId }) {
  if (drag?.pointer !== pointerId || !buttons) {
    return;
  }
  const { from, grip } = drag;
  const box = board.grid.getBoundingClientRect();
  const col = Math.floor(((clientX - box.left) / box.width) * board.size);
  const row = Math.floor(((clientY - box.top) / box.height) * board.size);
  const to = within(from, col - colOf(grip), row - rowOf(grip));
  if (to.index !== drag.to.index) {
    drag.to = to;
    drag.hasMoved = true;
    choose(to.ship);
    tryOut(to);
  }
}

/** @param {PointerEvent} event */
function endDrag({ pointerId }) {
  const ended = drag?.pointer === pointerId ? drag : undefined;
  if (ended?.hasMoved) {
    putDown(ended.to);
  }
  // Later, so that the click which ends a drag is not taken for a tap.
  setTimeout(() => {
    drag = drag === ended ? undefined : drag;
  });
}

/** Enter lifts a ship, and then puts it down. */
export function liftOrPutDown() {
  if (!lifted) {
    const place = lift();
    announce(`${phrase("shipLifted", { ship: infoOf(place.ship).label })} ${carryTo(place.index)}`);
  } else if (putDown(lifted)) {
    nextShip = (lifted.ship + 1) % board.fleet.length;
    board.label(lifted.index);
    lifted = undefined;
    choose(-1);
  }
}

/** The ship under the cursor, where it is, or else the next one, at the cursor. */
function lift() {
  const under = shipOn(board.cursor);
  lifted = under >= 0 ? placeOf(under) : { ...placeOf(nextShip), index: board.cursor };
  choose(lifted.ship);
  board.cell(lifted.index).focus();
  return lifted;
}

/**
 * @param {Direction} dir
 * @returns {() => void} What takes this turn back.
 */
export function turnLifted(dir) {
  const carriedDir = lifted?.dir;
  const place = lifted ?? lift();
  place.dir = dir;
  announce(`${phrase(dir === "h" ? "horizontal" : "vertical")} ${carryTo(place.index)}`);
  return () => {
    if (carriedDir) {
      place.dir = carriedDir;
      carryTo(place.index);
    } else {
      letGo();
    }
  };
}

/**
 * Brings a lifted ship to a cell, which is then labelled with whether it fits there.
 * @param {number} index
 * @returns {string} That label.
 */
export function carryTo(index) {
  if (!lifted) {
    return board.label(index);
  }
  if (lifted.index !== index) {
    board.label(lifted.index);
  }
  lifted.index = index;
  return board.label(index, tryOut(lifted));
}

/** Puts a lifted ship back. Says whether there was one. */
export function letGo() {
  const place = lifted;
  lifted = undefined;
  if (place) {
    board.label(place.index);
    choose(-1);
    drawFleet();
    showTip("");
  }
  return Boolean(place);
}
