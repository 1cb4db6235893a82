// What the page keeps in the browser. Every released form must stay readable.
//
// Each thing has a key of its own, so that two tabs never overwrite each other:
//   battleship:PATH:settings, battleship:PATH:seat:TOKEN, battleship:PATH:record:NAME,
//   battleship:PATH:result:ID, battleship:PATH:tally, battleship:PATH:password
// Its value is a JSON object with a `format`. One of a newer format is left alone.

/** @import { GameRecord, Keepsake, PasswordOffer } from "../frames.js" */
import { basePath, build } from "./site.js";

/**
 * @typedef {object} SavedSeat
 * @property {string} code
 * @property {string} token
 * @property {string} nick
 * @property {number} openedAt In milliseconds since 1970.
 * @property {boolean} closed The game is over, or the server did not know it. Its link still tries the seat.
 */

const FORMAT = 1;
const PREFIX = `battleship:${basePath}:`;

/** As long as a server keeps a finished game, in which a rematch can still be played. */
const CLOSED_KEPT_MS = 30 * 86_400_000;

/**
 * What could not be stored lasts as long as the page does.
 * @type {Map<string, string>}
 */
const inMemory = new Map();

/** @returns {string[]} */
function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export function isStorageBlocked() {
  try {
    localStorage.setItem(PREFIX, "");
    localStorage.removeItem(PREFIX);
    return false;
  } catch {
    return true;
  }
}

/**
 * @param {string} name
 * @returns {any} Whatever is there, of any format. Undefined if nothing readable is.
 */
function parsed(name) {
  try {
    return JSON.parse(inMemory.get(PREFIX + name) ?? localStorage.getItem(PREFIX + name) ?? "");
  } catch {
    return undefined;
  }
}

/** @param {string} name */
export function read(name) {
  const value = parsed(name);
  return value?.format === FORMAT ? value : undefined;
}

/**
 * @param {string} name
 * @param {object} value
 */
export function write(name, value) {
  if (parsed(name)?.format > FORMAT) {
    return;
  }
  const text = JSON.stringify({ ...value, format: FORMAT });
  try {
    localStorage.setItem(PREFIX + name, text);
    inMemory.delete(PREFIX + name);
  } catch (fault) {
    // A seat matters more than the oldest finished game.
    const oldest = fault instanceof Error && fault.name === "QuotaExceededError" && savedRecords().pop();
    if (oldest) {
      remove(`record:${oldest.name}`);
      return write(name, value);
    }
    inMemory.set(PREFIX + name, text);
  }
}

/** @param {string} name */
export function remove(name) {
  inMemory.delete(PREFIX + name);
  if (storedKeys().includes(PREFIX + name)) {
    localStorage.removeItem(PREFIX + name);
  }
}

/** @param {string} kind */
export function namesOf(kind) {
  const keys = [...new Set([...storedKeys(), ...inMemory.keys()])];
  return keys.filter((key) => key.startsWith(`${PREFIX}${kind}:`)).map((key) => key.slice(PREFIX.length));
}

/** @returns {SavedSeat[]} Newest first. Long-closed ones are deleted on the way. */
export function savedSeats() {
  /** @type {SavedSeat[]} */
  const seats = [];
  for (const name of namesOf("seat")) {
    const seat = read(name);
    if (seat?.closed && Date.now() - seat.openedAt > CLOSED_KEPT_MS) {
      remove(name);
    } else if (isWhole(seat)) {
      seats.push(seat);
    }
  }
  return seats.sort((one, other) => other.openedAt - one.openedAt);
}

/** The tab takes a seat of any other shape for junk, and hangs up. @param {any} seat */
function isWhole(seat) {
  const hasTexts = [seat?.code, seat?.token, seat?.nick].every((field) => typeof field === "string");
  return hasTexts && /^[0-9A-Z]{6}$/.test(seat.code) && isToken(seat.token);
}

/** @param {string} text */
export function isToken(text) {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}

/**
 * @param {{code: string, token: string, nick: string}} seat
 * @param {boolean} closed
 */
export function saveSeat({ code, token, nick }, closed) {
  const bookmark = read(`seat:${token}`)?.bookmark;
  write(`seat:${token}`, { code, token, nick, openedAt: Date.now(), closed, bookmark });
}

/**
 * Notes how far the player has got, so that their next visit tells them only what is new.
 * @param {string} token
 * @param {object} bookmark
 */
export function saveBookmark(token, bookmark) {
  const seat = read(`seat:${token}`);
  if (seat) {
    write(`seat:${token}`, { ...seat, bookmark });
  }
}

/** @param {string} token */
export function forgetSeat(token) {
  remove(`seat:${token}`);
}

/** @returns {PasswordOffer} What last started a game on this server. */
export function savedPassword() {
  const text = read("password")?.text;
  return typeof text === "string" ? { remembered: text } : "nothing";
}

/** @param {PasswordOffer} accepted */
export function savePassword(accepted) {
  if (typeof accepted === "object" && "typed" in accepted) {
    write("password", { text: accepted.typed });
  }
}

/** @returns {Keepsake[]} Newest first. */
export function savedRecords() {
  const kept = namesOf("record").map(read);
  /** @type {Keepsake[]} */
  const whole = kept.filter((entry) => typeof entry?.record?.finished_at === "string");
  return whole.sort((one, other) => String(other.record.finished_at).localeCompare(String(one.record.finished_at)));
}

/**
 * Saves a record with today's date, unless the same ending already has one. Its result is saved apart,
 * since a record may be deleted to make room.
 * @param {Keepsake & {result: {id: string}}} keepsake
 * @returns {GameRecord} As it is saved.
 */
export function saveRecord({ name, record, result }) {
  const dated = read(`record:${name}`)?.record ?? { ...record, finished_at: new Date().toISOString() };
  write(`result:${result.id}`, { result: { ...result, finished_at: dated.finished_at } });
  write(`record:${name}`, { name, record: dated });
  return dated;
}

/**
 * A fleet that is still being arranged outlasts a reload of its tab. Only this build can read it.
 * @param {string} token
 * @param {object | undefined} bookmark None once the fleet is sent.
 */
export function saveDraft(token, bookmark) {
  try {
    sessionStorage.setItem(`${PREFIX}draft`, JSON.stringify({ build, token, bookmark }));
  } catch {
    // A reload then draws another fleet.
  }
}

/**
 * @param {string} token
 * @returns {object | undefined}
 */
export function savedDraft(token) {
  try {
    const draft = JSON.parse(sessionStorage.getItem(`${PREFIX}draft`) ?? "");
    return draft.build === build && draft.token === token ? draft.bookmark : undefined;
  } catch {
    return undefined;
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

/**
 * @param {string} token
 * @returns {Promise<boolean>}
 */
export function isSeatInAnotherTab(token) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(ANSWER_WAIT_MS);
    signal.addEventListener("abort", () => resolve(false));
    otherTabs?.addEventListener("message", ({ data }) => data.held === token && resolve(true), { signal });
    otherTabs?.postMessage({ asked: token });
  });
}
