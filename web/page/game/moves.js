// The moves that have no answer yet. They are stored with the seat, and go to each new tab in order.
//
// The tab knows one that has been made already, and says so of one that comes too late.

/** @import { Frame, Move, Position } from "../channel.js" */
/** @import { Pending } from "../shell/seats.js" */
import * as link from "../shell/link.js";
import { saveHeldSeat } from "../shell/seats.js";

/** Moves that have piled up go this far apart, which keeps within a server's limit on messages. */
const APART_MS = 70;

/** Oldest first. @type {Pending[]} */
let unanswered = [];
/** Those that the present tab has not been sent. None while no tab is in the room. @type {Pending[] | undefined} */
let unsent;
/** @type {Position | undefined} */
let seen;
let timer = 0;

/** Begins a visit. @param {unknown} stored */
export function loadMoves(stored) {
  unanswered = Array.isArray(stored) ? stored.filter((move) => Number.isSafeInteger(move?.id) && move.what) : [];
  holdMoves();
}

/** Until the next tab has entered. */
export function holdMoves() {
  unsent = undefined;
}

/**
 * @template {Move["type"]} Type
 * @param {Type} type
 * @returns {Extract<Pending["what"], {type: Type}>[]}
 */
export function waitingMoves(type) {
  /** @type {any[]} */
  const moves = unanswered.map(({ what }) => what);
  return moves.filter((what) => what.type === type);
}

/** @param {Pending["what"]} what */
export function move(what) {
  const pending = { id: Math.floor(Math.random() * 2 ** 53), seen, what };
  unanswered.push(pending);
  if (unsent?.push(pending) === 1) {
    sendNext();
  }
  // Until a tab says otherwise, a seat with a move to send is one to list and to keep.
  saveHeldSeat({ unanswered, closed: false });
}

function sendNext() {
  clearTimeout(timer);
  const next = unsent?.shift();
  if (next) {
    link.send({ type: "move", ...next });
  }
  if (unsent?.length) {
    timer = setTimeout(sendNext, APART_MS);
  }
}

/** @param {Frame} frame */
export function settleMoves({ entered, bookmark, settled }) {
  if (bookmark) {
    const { game, shots_seen, last_shot, placer } = bookmark;
    seen = { game, shots_seen, last_shot, placer };
  }
  if (settled) {
    unanswered = unanswered.filter(({ id }) => !settled.includes(id));
    saveHeldSeat({ unanswered });
  }
  if (entered) {
    unsent = [...unanswered];
    sendNext();
  }
}
