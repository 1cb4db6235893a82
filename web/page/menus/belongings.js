// A player's seats, records and results as one text, and taking such a text in. It needs no server.
//
// Players keep these in files, so every released form must stay readable.

import { saveFile } from "../shell/files.js";
import { changeSettings } from "../shell/settings.js";
import { has, namesOf, PREFIX, read } from "../shell/storage.js";
import { setOldSumAside } from "../shell/tally.js";

/** @typedef {Record<string, any>} Belongings What the browser stores, by name. */

const KIND = "battleship-games";
const FORMAT = 1;

/** The dearest come first, in case not all of them fit. */
const STORED_KINDS = ["seat", "sum", "result", "record"];

/** Twice what a browser will store. */
export const MOST_BYTES = 10_000_000;

/** Chat programs cut a longer message. */
const LONGEST_LINK = 60_000;

const MARK = "#carry=";

/** Its message is the name of a phrase for the player. */
export class Mishap extends Error {}

export const canUseLinks = "CompressionStream" in window;

export function hasBelongings() {
  return has("tally") || STORED_KINDS.some((kind) => namesOf(kind).length > 0);
}

/** The server's password stays behind. */
function pack() {
  setOldSumAside();
  const names = ["settings", ...STORED_KINDS.flatMap(namesOf)];
  const stored = Object.fromEntries(names.map((name) => [name, read(name)]));
  return JSON.stringify({ kind: KIND, format: FORMAT, stored });
}

export function saveInFile() {
  saveFile("battleship-games.json", pack(), "application/json");
}

/** @param {string} text @returns {Belongings} */
export function unpack(text) {
  let packed;
  try {
    packed = JSON.parse(text);
  } catch {
    throw new Mishap(text.includes(KIND) ? "carryDamaged" : "carryForeign");
  }
  if (packed?.kind !== KIND) {
    throw new Mishap("carryForeign");
  }
  if (packed.format !== FORMAT || !packed.stored) {
    throw new Mishap(packed.format > FORMAT ? "carryNewer" : "carryDamaged");
  }
  return packed.stored;
}

/** @param {string} address A server's, with a final slash. */
export async function linkTo(address) {
  const compressed = await through(new CompressionStream("gzip"), new Blob([pack()]));
  const bytes = Array.from(new Uint8Array(await compressed.arrayBuffer()), (byte) => String.fromCharCode(byte));
  const base64url = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (base64url.length > LONGEST_LINK) {
    throw new Mishap("carryTooLong");
  }
  // A browser sends the fragment to no server. The last letter keeps a chat program from dropping a final dash.
  return `${address}${MARK}${base64url}.z`;
}

/** @param {string} text */
export function isCarryingLink(text) {
  return text.includes(MARK);
}

/** @param {string} text It may have other words around the link, and line breaks in it. */
export async function unpackLink(text) {
  if (!isCarryingLink(text) || text.length > 2 * LONGEST_LINK) {
    throw new Mishap("carryForeign");
  }
  if (!canUseLinks) {
    throw new Mishap("carryNoLinks");
  }
  const [, base64url = ""] = /#carry=([\w-]*)/.exec(text.replace(/[\s\p{Cf}]/gu, "")) ?? [];
  let inflated;
  try {
    const bytes = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    inflated = await through(new DecompressionStream("gzip"), new Blob([bytes]));
  } catch {
    throw new Mishap("carryDamaged");
  }
  return unpack(inflated.size > MOST_BYTES ? "" : await inflated.text());
}

/** @param {CompressionStream} stream @param {Blob} input */
function through(stream, input) {
  return new Response(input.stream().pipeThrough(stream)).blob();
}

/**
 * Adds what this browser lacks. Nothing of its own makes room, and a seat in both stays as it was last played.
 * @param {Belongings} belongings
 * @returns {{added: number, leftOut: number}}
 */
export function takeIn(belongings) {
  setOldSumAside();
  const isLacking = (/** @type {string} */ name) => !has(name) || belongings[name].openedAt > read(name)?.openedAt;
  const names = STORED_KINDS.flatMap((kind) => Object.keys(belongings).filter((name) => name.startsWith(`${kind}:`)));
  const lacking = names.filter((name) => belongings[name]?.format === FORMAT && isLacking(name));
  const added = lacking.filter((name) => store(name, asArrived(name, belongings[name]))).length;
  if (!has("settings") && belongings.settings?.format === FORMAT) {
    changeSettings(belongings.settings);
  }
  return { added, leftOut: lacking.length - added };
}

/** A seat's subscription is the other browser's, and so is its device. @param {string} name @param {object} value */
function asArrived(name, value) {
  return name.startsWith("seat:") ? { ...value, notifiedAt: undefined, isCarried: true } : value;
}

/** Says whether it fitted. @param {string} name @param {object} value */
function store(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
