// What the page keeps in the browser. Every released form must stay readable.
//
// Each thing has a key of its own, so that two tabs never overwrite each other:
//   battleship:PATH:settings, battleship:PATH:seat:TOKEN, battleship:PATH:record:NAME,
//   battleship:PATH:result:ID, battleship:PATH:sum:NAME, battleship:PATH:tally, battleship:PATH:tally-lines,
//   battleship:PATH:password, battleship:PATH:adopted, battleship:PATH:notifications
// Its value is a JSON object with a `format`. One of a newer format is left alone.

/** @import { FinishedGame, GameRecord, PasswordOffer } from "../channel.js" */
import { basePath } from "./site.js";

/** @typedef {Omit<FinishedGame, "result">} SavedGame */

const FORMAT = 1;
export const PREFIX = `battleship:${basePath}:`;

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

/** Whether something is there, readable or not. @param {string} name */
export function has(name) {
  return inMemory.has(PREFIX + name) || storedKeys().includes(PREFIX + name);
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

/** The keys under this server's path that are of a longer one, which may be a damaged link's. */
export function keysBelow() {
  return storedKeys().filter((key) => key.startsWith(PREFIX.slice(0, -1)) && !key.startsWith(PREFIX));
}

/** @param {PasswordOffer} accepted */
export function savePassword(accepted) {
  if (typeof accepted === "object" && "typed" in accepted) {
    write("password", { text: accepted.typed });
  }
}

/** @returns {SavedGame[]} Newest first. */
export function savedRecords() {
  const kept = namesOf("record").map(read);
  /** @type {SavedGame[]} */
  const whole = kept.filter((entry) => typeof entry?.record?.finished_at === "string");
  return whole.sort((one, other) => endedAt(other.record) - endedAt(one.record));
}

/** @param {{finished_at: string | null}} game */
export function endedAt(game) {
  return Date.parse(game.finished_at ?? "") || 0;
}

/** Whether a game's result is kept, or counted already. @param {string} id */
export function isResultKnown(id) {
  return has(`result:${id}`) || [read("tally")?.counted].flat().includes(id);
}

/**
 * Saves a record, with today's date if it has none. Its result is saved apart, since a record may be
 * deleted to make room.
 * @param {FinishedGame} game
 * @returns {GameRecord} As it is saved.
 */
export function saveRecord({ name, record, result }) {
  const finished_at = record.finished_at ?? new Date().toISOString();
  const dated = read(`record:${name}`)?.record ?? { ...record, finished_at };
  write(`result:${result.id}`, { result: { ...result, finished_at: dated.finished_at } });
  write(`record:${name}`, { name, record: dated });
  return dated;
}
