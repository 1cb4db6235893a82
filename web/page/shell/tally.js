// The player's results across games. The tab adds them up and words them, and only this page keeps them.
//
// A finished game waits under `result:ID` until it is in `tally`, which also lists each game that it has counted.

/** @import { TallyUpdate } from "../channel.js" */
import * as link from "./link.js";
import { endedAt, has, namesOf, read, remove, write } from "./storage.js";

/** @typedef {{before: number, ids: string[], isNews: boolean, isAll: boolean}} Receipt */

/** As many as fit in one message, beside the tally. */
const BATCH = 20;

/** The ids of results that the tab cannot read. They stay stored. @type {Set<unknown>} */
const unreadable = new Set();

/** @returns {{sum: unknown, counted: string[]}} */
function stored() {
  const { sum, counted } = read("tally") ?? {};
  // No tab can read a sum of `false`, so none has it written over.
  return sum && Array.isArray(counted) ? { sum, counted } : { sum: has("tally") ? false : null, counted: [] };
}

export function hasResults() {
  return has("tally") || namesOf("result").length > 0;
}

/** @returns {{id: string, finished_at: string}[]} Oldest first. Those that are counted are deleted on the way. */
function uncounted() {
  const counted = new Set(stored().counted);
  const results = [];
  for (const name of namesOf("result")) {
    const result = read(name)?.result;
    if (counted.has(result?.id)) {
      remove(name);
    } else if (typeof result?.id === "string" && !unreadable.has(result.id)) {
      results.push(result);
    }
  }
  return results.sort((one, other) => endedAt(one) - endedAt(other));
}

/**
 * Asks for the tally, with the games that are waiting. If no answer comes, they go on waiting.
 * @param {boolean} [isNews] A game has just ended in this tab.
 */
export function count(isNews = false) {
  const { sum, counted } = stored();
  const waiting = uncounted();
  const results = waiting.slice(0, BATCH);
  const receipt = { before: counted.length, ids: results.map(({ id }) => id), isNews, isAll: waiting.length <= BATCH };
  link.send({ type: "tally", sum, results, receipt, isNews });
}

/** @param {TallyUpdate} recount */
export function keepTally({ sum, added, unreadable: skipped, lines, receipt }) {
  const { counted } = stored();
  // Otherwise another tab has counted meanwhile, and this sum lacks its games.
  if (counted.length === receipt.before && added.length > 0) {
    write("tally", { ...read("tally"), sum, counted: [...counted, ...added] });
  }
  const hasMovedOn = stored().counted.length !== receipt.before || skipped.length > 0;
  if (hasMovedOn && !receipt.isAll) {
    for (const index of skipped) {
      unreadable.add(receipt.ids[index]);
    }
    return count(receipt.isNews);
  }
  write("tally-lines", { lines });
  dispatchEvent(new Event("recounted"));
}
