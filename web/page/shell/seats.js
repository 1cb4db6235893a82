// The player's seats. The tab decides what becomes of each, and this only stores it.

/** @import { Frame, Move, Position, SeatChange } from "../channel.js" */
import { namesOf, PREFIX, read, remove, saveRecord, write } from "./storage.js";

/** @typedef {{id: number, seen: Position | undefined, what: Move & {fits?: boolean}}} Pending Only the page reads `fits`. */

/**
 * @typedef {object} SavedSeat
 * @property {string} code
 * @property {string} token
 * @property {string} nick
 * @property {string} [device]
 * @property {number} openedAt In milliseconds since 1970. The two spans below count from then.
 * @property {boolean} closed It is not listed.
 * @property {number | null} [inquireForMs] Null is for ever.
 * @property {number | null} [keepForMs]
 * @property {unknown} [life]
 * @property {object} [bookmark]
 * @property {Pending[]} [unanswered]
 * @property {string | undefined} [room] In a tournament: the game that the bookmark, the moves and the chat are of.
 * @property {boolean} [isCarried] Its device is another browser's, until it is first opened here.
 * @property {string} [notifiedAt] Names the subscription that the server has for it, if any.
 * @property {number} [chatRead] The number of the latest line that the player has had open.
 */

/** What release 21f7517 meant by `closed`. */
const CLOSED_KEPT_MS = 30 * 86_400_000;

/** @returns {SavedSeat[]} Newest first. Those whose time is up are deleted on the way. */
export function savedSeats() {
  /** @type {SavedSeat[]} */
  const seats = [];
  for (const name of namesOf("seat")) {
    const seat = read(name);
    const { closed, keepForMs = CLOSED_KEPT_MS } = seat ?? {};
    if (closed && isOlder(seat, keepForMs)) {
      remove(name);
    } else if (isWhole(seat)) {
      seats.push(seat);
    }
  }
  return seats.sort((one, other) => other.openedAt - one.openedAt);
}

/** @param {SavedSeat} seat @param {number | null | undefined} ms */
export function isOlder(seat, ms) {
  return Date.now() - seat.openedAt > (ms ?? Number.POSITIVE_INFINITY);
}

/** The tab takes a seat of any other shape for junk, and hangs up. @param {any} seat */
function isWhole(seat) {
  const isToken = (/** @type {unknown} */ text) =>
    typeof text === "string" && /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
  const hasTexts = typeof seat?.code === "string" && typeof seat.nick === "string";
  return (
    hasTexts && /^[2-9A-HJKMNP-TV-Z]{6}$/.test(seat.code) && isToken(seat.token) && isToken(seat.device ?? seat.token)
  );
}

/** @param {string} token @returns {SavedSeat | undefined} */
export function savedSeat(token) {
  return read(`seat:${token}`);
}

/** What the tab needs of a seat, besides its key. @param {SavedSeat} seat */
export function storedParts({ life, closed, bookmark, unanswered }) {
  return { life, closed, bookmark, unanswered: unanswered?.slice?.(0, 1) };
}

/** Writes over some parts of a seat, which may be new. @param {string} token @param {Partial<SavedSeat> | SeatChange} parts */
export function saveSeat(token, parts) {
  write(`seat:${token}`, { ...savedSeat(token), token, ...parts });
}

/** Stores what a frame says of any seat, whichever screen is in front. @param {Frame} frame */
export function storeSeatNews({ keepEarlier, seat, entered, admitted }) {
  if (keepEarlier) {
    saveRecord(keepEarlier);
  }
  if (seat?.keepForMs === 0) {
    remove(`seat:${seat.token}`);
  } else if (seat && (entered || admitted || savedSeat(seat.token))) {
    saveSeat(seat.token, seat);
  }
}

// Tabs ask each other about seats, since Web Locks are missing over plain http.
const ANSWER_WAIT_MS = 200;
const otherTabs = openChannel();
let heldToken = "";

function openChannel() {
  try {
    const channel = new BroadcastChannel(PREFIX);
    channel.addEventListener("message", ({ data }) => {
      if (data.asked === heldToken) {
        channel.postMessage({ held: heldToken });
      }
    });
    return channel;
  } catch {
    return undefined;
  }
}

/** @param {string} token The seat that this tab is playing, or empty. */
export function holdSeat(token) {
  heldToken = token;
}

/** Writes over some parts of the seat that this tab is playing, if any. @param {Partial<SavedSeat>} parts */
export function saveHeldSeat(parts) {
  if (heldSeat()) {
    saveSeat(heldToken, parts);
  }
}

export function heldSeat() {
  return savedSeat(heldToken);
}

/**
 * @param {string} token
 * @returns {Promise<boolean>}
 */
export function isSeatInAnotherTab(token) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const { signal } = waiting;
    signal.addEventListener("abort", () => resolve(false));
    setTimeout(() => waiting.abort(), ANSWER_WAIT_MS);
    otherTabs?.addEventListener("message", ({ data }) => data.held === token && resolve(true), { signal });
    otherTabs?.postMessage({ asked: token });
  });
}
