// Waiting on a condition. The limit is long, since it only ends a test that has already failed.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = Number(process.env.BATTLESHIP_TEST_PATIENCE_MS ?? 60_000);

/** Repeats `attempt` until it stops throwing, and gives its result. Otherwise its last error stands. */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (fault) {
      if (Date.now() > deadline) {
        throw fault;
      }
      await sleep(20);
    }
  }
}

/** Gives the first truthy result of `look`. */
export function until(what, look) {
  return eventually(async () => {
    const result = await look();
    assert.ok(result, `Still waiting for ${what}`);
    return result;
  });
}
