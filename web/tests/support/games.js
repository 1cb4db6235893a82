// Whole stretches of a game, for tests that are about something else.

import { columnOf, rowOf } from "./player.js";
import { DESKTOP, PHONE } from "./stage.js";
import { until } from "./waiting.js";

/** Rules for a game that five hits win. */
export const SHORT = { size: 8, lengths: "3, 2" };

export const codeOf = (link) => link.slice(-6);

/** Ada, on a phone, against Bob, at a desktop. It is her turn. */
export async function battle(stage, url, rules = SHORT) {
  const ada = await stage.player("Ada", PHONE);
  const bob = await stage.player("Bob", DESKTOP);
  const link = await ada.invite(url, rules);
  await bob.join(link);
  await begin(ada, bob);
  return { ada, bob, link };
}

/** Sends both fleets, and brings the turn to `first`. */
export async function begin(first, second) {
  await first.ready();
  await second.ready();
  if ((await until("the battle", () => first.turn())) === "theirs") {
    await miss(second, first);
  }
  await until("the first turn", async () => (await first.turn()) === "mine");
}

export async function openWater(shooter, target) {
  const untried = await shooter.cells("far", "water");
  return untried.find((cell) => !target.fleet.includes(cell));
}

/** Gives the cell. */
export async function miss(shooter, target) {
  const cell = await openWater(shooter, target);
  await shooter.fire(cell);
  await target.seesShot("near", cell);
  return cell;
}

/** Hits what is left of a fleet, or `count` cells of it. A hit must earn another shot. */
export async function hit(shooter, fleet, count = fleet.length) {
  const done = await shooter.cells("far", "hit", "sunk");
  for (const cell of fleet.filter((cell) => !done.includes(cell)).slice(0, count)) {
    await shooter.fire(cell);
  }
}

/** Plays against a fleet that it cannot see, for `shots` shots or to the end. */
export async function hunt(player, shots = Number.POSITIVE_INFINITY) {
  for (let fired = 0; fired < shots; fired++) {
    await until("a turn or the end", async () => ["mine", "over"].includes(await player.turn()));
    if ((await player.turn()) === "over") {
      return;
    }
    const untried = await player.cells("far", "water");
    const hits = await player.cells("far", "hit");
    const besideAHit = untried.find((cell) => hits.some((hit) => distance(cell, hit) === 1));
    const onLattice = untried.find((cell) => (columnOf(cell) + rowOf(cell)) % 2 === 0);
    await player.fire(besideAHit ?? onLattice ?? untried[0]);
  }
}

export function distance(one, other) {
  return Math.abs(columnOf(one) - columnOf(other)) + Math.abs(rowOf(one) - rowOf(other));
}

/** Kills the server with SIGKILL, and waits until every player is back without a press. */
export async function crash(stage, server, players) {
  stage.expectOutage();
  await server.kill();
  for (const player of players) {
    await player.reads("#notice", "Reconnecting");
  }
  await server.start();
  for (const player of players) {
    await player.seesNo("#notice");
  }
}
