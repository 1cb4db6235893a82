// The player's results across games. The tab adds them up and words them, and only this page keeps them.
//
// A finished game waits under `result:ID` until it is in `tally`, which also lists each game that it has counted.

/** @import { Recount } from "../frames.js" */
import { byId, make } from "./dom.js";
import * as link from "./link.js";
import { namesOf, read, remove, write } from "./storage.js";

/** As many as fit in one message, beside the tally. */
const BATCH = 20;

/** The game that has just ended in this tab. @type {{id: string, game: number} | undefined} */
let justEnded;

/** @returns {{sum: unknown, counted: string[]}} */
function stored() {
  const { sum = null, counted } = read("tally") ?? {};
  return { sum, counted: Array.isArray(counted) ? counted : [] };
}

/** @returns {{id: string, finished_at: string}[]} Oldest first. Those that are counted are deleted on the way. */
function uncounted() {
  const counted = new Set(stored().counted);
  const results = [];
  for (const name of namesOf("result")) {
    const result = read(name)?.result;
    if (counted.has(result?.id)) {
      remove(name);
    } else if (typeof result?.id === "string") {
      results.push(result);
    }
  }
  return results.sort((one, other) => String(one.finished_at).localeCompare(String(other.finished_at)));
}

/**
 * Asks for the tally, with the games that are waiting. If no answer comes, they go on waiting.
 * @param {typeof justEnded} [ended]
 */
export function count(ended) {
  justEnded = ended;
  const { sum, counted } = stored();
  const results = uncounted().slice(0, BATCH);
  const ids = results.map(({ id }) => id);
  const newsOf = ended && ids.at(-1) === ended.id ? ended.game : null;
  link.send({ type: "tally", tally: sum, results, receipt: { before: counted.length, ids }, newsOf });
}

/** @param {Recount} recount */
export function keep({ tally, lines, receipt }) {
  byId("tally").replaceChildren(...lines.map((line) => make("li", "", line)));
  const { counted } = stored();
  // Otherwise another tab has counted meanwhile, and this sum lacks its games.
  if (counted.length === receipt.before && receipt.ids.length > 0) {
    write("tally", { sum: tally, counted: [...counted, ...receipt.ids] });
  }
  // A tally of a newer format cannot be written, and asking again would not change that.
  const hasMovedOn = stored().counted.length !== receipt.before;
  if (hasMovedOn && uncounted().length > 0) {
    count(justEnded);
  }
}
