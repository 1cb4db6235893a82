// Two players on one device.

import assert from "node:assert/strict";
import { crash, SHORT } from "./support/games.js";
import { cellSelector } from "./support/player.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP } from "./support/stage.js";
import { until } from "./support/waiting.js";

/** Lifts the cover for a player, and gives their fleet's cells. */
async function uncover(device, nick) {
  await device.reads("#cover", `Pass the device to ${nick}.`);
  await device.press("#uncover");
  await device.reads("#near-caption", nick);
  return device.cells("near", "ship");
}

/** Places both fleets. Each is known by the side that it lies on in battle. */
async function placeBoth(device) {
  const near = await uncover(device, "Ada");
  await device.press("#ready");
  const far = await uncover(device, "Bob");
  await device.press("#ready");
  await device.sees("[data-scene=battle]");
  return { near, far };
}

const targetOf = (device) => device.page.getAttribute("#game", "data-target");

/** Fires for whoever's turn it is, at a ship or at open water. */
async function fire(device, fleets, isHit) {
  const side = await targetOf(device);
  const cell = (await device.cells(side, "water")).find((cell) => fleets[side].includes(cell) === isHit);
  if (device.hand === "touch") {
    await device.sees(`[data-large=${side}]`);
    await device.press(cellSelector(side, cell));
    await device.press("#fire");
  } else {
    await device.keys(...cell.toLowerCase(), "Enter");
  }
  await device.seesShot(side, cell);
}

async function assertNothingIsHidden(device) {
  assert.equal(await device.page.locator("#game .ship:not(.sunk), [data-look=ship]").count(), 0);
  await device.press("#open-history");
  await device.sees("#log");
  assert.doesNotMatch(await device.page.innerText("#log"), /\d to [A-L]|away|connection or left/);
  await device.keys("Escape");
}

scenario("each places behind a cover, the battle hides nothing, and it is saved like any game", async (stage) => {
  const server = await stage.server();
  const device = await stage.player("Ada");
  await device.playTogether(server.url, "Bob", SHORT);
  await device.press("#uncover");
  await device.press("#shuffle");
  await device.press("#open-history");
  await device.reads("#log", "Your fleet: cruiser");
  await device.page.reload();
  const fleets = await placeBoth(device);
  assert.notDeepEqual(fleets.near, fleets.far);
  await assertNothingIsHidden(device);

  await fire(device, fleets, true);
  await fire(device, fleets, false);
  await fire(device, fleets, true);
  await crash(stage, server, [device]);
  await fire(device, fleets, false);
  await assertNothingIsHidden(device);
  await device.press("#leave");
  await device.reads("#games-list", /Ada against Bob\s+(Ada|Bob)'s turn/);
  await device.press("#games-list button");
  await device.sees("[data-scene=battle]");
  if ((await targetOf(device)) === "far") {
    await fire(device, fleets, false);
  }
  while ((await device.turn()) !== "over") {
    await fire(device, fleets, true);
  }
  await device.reads("#result", /Bob wins\..*Score: Ada 0, Bob 1/s);

  await device.press("#rematch");
  await placeBoth(device);
  await device.fromMenu("#resign");
  await device.press("#yes");
  await device.reads("#result-title", /(Ada|Bob) resigned/);
  await device.press("#leave");
  await device.press("#open-records");
  await device.reads("#records-list", "Lost against Bob");
  await device.reads("#tally", /Against Bob: (1 win, 1 loss|0 wins, 2 losses)/);
});

scenario(
  "a Ready whose answer is lost does not ready the second player, nor show them the first's fleet",
  async (stage) => {
    const relay = await stage.relay(await stage.server());
    const device = await stage.player("Ada");
    await device.playTogether(relay.url, "Bob", SHORT);
    const first = await uncover(device, "Ada");
    stage.expectOutage();
    relay.loseAnswers();
    await device.press("#ready");
    const second = await uncover(device, "Bob");
    assert.notDeepEqual(second, first);
    await device.keys("u");
    await device.reads("#said", "Grid 8 by 8");
    await device.sees("#ready");
    assert.equal(await device.page.getAttribute("#far-plate", "data-state"), "ready");
  },
);

scenario("at a keyboard, the cursor follows the turn from grid to grid", async (stage) => {
  const device = await stage.player("Ada", DESKTOP);
  device.hand = "keyboard";
  await device.playTogether((await stage.server()).url, "Bob", SHORT);
  const fleets = await placeBoth(device);
  for (const _turn of [1, 2, 3]) {
    await fire(device, fleets, false);
    const side = await targetOf(device);
    await until("the cursor", () => device.page.isVisible(`#${side} .cell:focus`));
  }
  await device.hears(/miss\. (Ada|Bob)'s turn/);
});
