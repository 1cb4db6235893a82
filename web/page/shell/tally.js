// The player's results across games. The tab adds them up and words them, and only this page keeps them.
//
// Each finished game stays under `result:ID`, so that two browsers' games can be told apart when they meet.
// `tally` holds their sum, with a list of what that has counted, and can be made again from them.
// Release 21f7517 kept only the sum. Such a one is set aside under `sum:NAME`, and counts as a result does.

/** @import { BeatenCaptain, TallyUpdate } from "../channel.js" */
import * as link from "./link.js";
import { endedAt, has, namesOf, read, remove, savedRecords, write } from "./storage.js";

/** @typedef {{before: number, ids: string[], isNews: boolean, isAll: boolean}} Receipt */

/** As many as fit in one message, beside the tally. */
const BATCH = 20;

/** Between two batches, which keeps within a server's limit on messages. */
const PAUSE_MS = 100;

/** The ids of results that the tab cannot read. They stay stored. @type {Set<unknown>} */
const unreadable = new Set();

/** @returns {{sum: unknown, counted: string[]}} */
function stored() {
  const { sum, counted } = read("tally") ?? {};
  // No tab can read a sum of `false`, so none has it written over.
  return sum && Array.isArray(counted) ? { sum, counted } : { sum: has("tally") ? false : null, counted: [] };
}

export function hasResults() {
  return has("tally") || namesOf("result").length > 0 || namesOf("sum").length > 0;
}

/** As they were last worded, which needs no server. @returns {BeatenCaptain[]} */
export function beatenCaptains() {
  return [read("tally-lines")?.beaten].flat().filter(Boolean);
}

/** From then on, `tally` holds nothing that is not also kept elsewhere. */
export function setOldSumAside() {
  const { sum, counted } = stored();
  if (counted.length > 0 && !read("tally").canBeRemade) {
    const name = `sum:${counted[0]}-${counted.at(-1)}-${counted.length}`;
    write(name, { sum, counted });
    write("tally", { ...read("tally"), counted: [...counted, name], canBeRemade: true });
  }
}

/** For when games arrive that ended before those that are counted. */
export function countAfresh() {
  if (read("tally")?.canBeRemade) {
    remove("tally");
  }
  count();
}

/** @returns {{id: string}[][]} What is not counted, a batch for each message. The oldest comes first. */
function batches() {
  const counted = new Set(stored().counted);
  const isWaiting = (/** @type {unknown} */ id) => typeof id === "string" && !counted.has(id) && !unreadable.has(id);
  // After a server has gone back a release, one sum can hold another. It then names that one, and must come first.
  const size = (/** @type {string} */ name) => read(name)?.counted?.length ?? 0;
  const sums = namesOf("sum")
    .filter(isWaiting)
    .sort((one, other) => size(other) - size(one));
  const results = namesOf("result")
    .filter((name) => isWaiting(name.slice("result:".length)))
    .map((name) => read(name)?.result)
    .filter((result) => isWaiting(result?.id))
    .sort((one, other) => endedAt(one) - endedAt(other));
  const all = sums.map((id) => [{ id, sum: read(id)?.sum }]);
  do {
    all.push(results.splice(0, BATCH));
  } while (results.length > 0);
  return all;
}

/** A sum from release 21f7517 lacks the best score against most captains, but its games' records may be there. */
function quickestSinkings() {
  const hasOldSum = namesOf("sum").length > 0 || (has("tally") && !read("tally")?.canBeRemade);
  /** @type {Map<string, number>} */
  const fewest = new Map();
  for (const { record } of hasOldSum ? savedRecords() : []) {
    const { players, seat, winner, ended_by, shots } = Object(record);
    const level = String(players?.[1 - seat]?.computer);
    if (/^(easy|normal|hard)$/.test(level) && winner === seat && ended_by === "sunk") {
      const fired = [shots].flat().filter((shot) => shot?.by === seat).length;
      fewest.set(level, Math.min(fired, fewest.get(level) ?? fired));
    }
  }
  return [...fewest];
}

/**
 * Asks for the tally, with the games that are waiting. If no answer comes, they go on waiting.
 * @param {boolean} [isNews] A game has just ended in this tab.
 */
export function count(isNews = false) {
  const { sum, counted } = stored();
  const [results = [], ...later] = batches();
  const receipt = { before: counted.length, ids: results.map(({ id }) => id), isNews, isAll: later.length === 0 };
  link.send({ type: "tally", sum, results, sinkings: quickestSinkings(), receipt, isNews });
}

/** @param {TallyUpdate} recount */
export function keepTally({ sum, added, unreadable: skipped, lines, beaten, receipt }) {
  // Otherwise another tab has counted meanwhile, and this sum lacks its games.
  if (stored().counted.length === receipt.before && added.length > 0) {
    setOldSumAside();
    const inSums = added.flatMap((id) => (id.startsWith("sum:") && read(id)?.counted) || []);
    write("tally", { ...read("tally"), sum, counted: [...stored().counted, ...added, ...inSums], canBeRemade: true });
  }
  const hasMovedOn = stored().counted.length !== receipt.before || skipped.length > 0;
  if (hasMovedOn && !receipt.isAll) {
    for (const index of skipped) {
      unreadable.add(receipt.ids[index]);
    }
    setTimeout(count, PAUSE_MS, receipt.isNews);
    return;
  }
  write("tally-lines", { lines, beaten });
  dispatchEvent(new Event("recounted"));
}
