// Where the page is: its server's address, the code after it, and this tab's history.

/** @import { Failure, WayIn } from "../channel.js" */

/** @typedef {Extract<WayIn, {type: "join"}>} Joining */
/** @typedef {Extract<WayIn, {type: "watch"}>} Watching */

const facts = document.documentElement.dataset;

export const build = facts.build ?? "";
export const hasLanes = facts.hasLanes === "true";
export const language = document.documentElement.lang;

/** The server's path as the browser sees it, with a final slash. */
export const basePath = facts.code ? location.pathname.replace(/[^/]+\/*$/, "") : location.pathname;

/** The server's whole address, with a final slash. */
export const baseUrl = location.origin + basePath;

const firstPath = location.pathname;

/** The version of what a history entry holds. */
const FORMAT = 1;

/** @type {(failure?: Failure, isPressed?: boolean) => void} */
let showAddress = () => {};

/** Empty at the home page. The server has tidied the code that the page was loaded with. */
export function codeInAddress() {
  const isFirst = location.pathname === firstPath;
  return isFirst ? (facts.code ?? "") : location.pathname.slice(basePath.length);
}

/** @param {typeof showAddress} show Called when the address changes, by the player or by `go`. */
export function onNavigation(show) {
  showAddress = show;
  addEventListener("popstate", () => show());
}

/**
 * Shows the home page, or a code's.
 * @param {string} code
 * @param {Joining} [way] The seat to take there.
 */
export function go(code, way) {
  writeHistory(code, way);
  showAddress(undefined, Boolean(way));
}

/**
 * Stays at this address, but out of its game.
 * @param {Failure} failure
 */
export function putOut(failure) {
  writeHistory(codeInAddress());
  showAddress(failure);
}

/**
 * A history entry outlives a reload, belongs to one tab, and works where storage is blocked.
 * Writing one also takes any private fragment out of the address.
 * @param {string} code
 * @param {Joining | Watching} [way]
 * @param {string} [review] The name of the record under review. A review has an entry of its own.
 */
export function writeHistory(code, way, review) {
  const isNewPlace = code !== codeInAddress() || (review && !reviewInHistory());
  const write = isNewPlace ? history.pushState : history.replaceState;
  write.call(history, { format: FORMAT, way, review }, "", baseUrl + code + location.search);
}

/** @returns {string | undefined} */
export function reviewInHistory() {
  return history.state?.review;
}

/** @returns {Joining | Watching | undefined} */
export function wayInHistory() {
  return history.state?.format === FORMAT ? history.state.way : undefined;
}

/** A random UUID. `crypto.randomUUID` is missing over plain http. */
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}

/** Puts this address in the commands for a terminal, since a proxy can hide it from the server. */
export function correctCommands() {
  // People paste these into a shell, so a crafted link must not be able to add to them.
  if (facts.guessedServer && /^[\w.:/[\]-]+$/.test(baseUrl)) {
    for (const command of document.querySelectorAll(".terminal code")) {
      command.textContent = command.textContent.replace(facts.guessedServer, baseUrl.slice(0, -1));
    }
  }
}
