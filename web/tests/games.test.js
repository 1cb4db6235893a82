// Whole games: by each hand, against each kind of opponent, through a reload and a crash.

import assert from "node:assert/strict";
import { begin, codeOf, crash, hit, hunt, miss, SHORT } from "./support/games.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP, PHONE } from "./support/stage.js";
import { until } from "./support/waiting.js";

async function reloadChangesNothing(player) {
  const before = await player.labels();
  await player.page.reload();
  await player.sees("#game");
  assert.deepEqual(await player.labels(), before);
}

/** If the turn is the terminal's, it misses. */
async function terminalMisses(tom, player) {
  if ((await until("the battle", () => player.turn())) === "theirs") {
    const [cell] = await player.cells("near", "water");
    await tom.says(/Your turn\./);
    tom.type(cell);
    await player.seesShot("near", cell);
  }
}

scenario("a finger beats a mouse, with the usual rules, through a reload and a crash", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada", { ...PHONE, reducedMotion: "no-preference" });
  const bob = await stage.player("Bob", DESKTOP);
  await bob.join(await ada.invite(server.url));
  assert.equal(await ada.page.evaluate(() => isSecureContext), false);
  await begin(ada, bob);

  await hit(ada, bob.fleet, 4);
  await miss(ada, bob);
  await hit(bob, ada.fleet, 3);
  await miss(bob, ada);
  await reloadChangesNothing(ada);
  await reloadChangesNothing(bob);
  await hit(ada, bob.fleet, 4);
  await crash(stage, server, [ada, bob]);
  await hit(ada, bob.fleet);

  await ada.reads("#banner", "You win!");
  await bob.reads("#banner", "Ada wins.");
  assert.deepEqual(await ada.cells("far", "sunk"), bob.fleet);
  assert.equal(await bob.page.locator("#far .ship").count(), 5, "the loser is shown the winner's fleet");
});

scenario("a keyboard alone beats a terminal, through a reload and a crash", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada", DESKTOP);
  ada.hand = "keyboard";
  const link = await ada.invite(server.url);
  const tom = stage.terminal("join", link.replace("lan.test", "127.0.0.1"));
  const fleet = await tom.placeFleet();
  await ada.ready();
  await terminalMisses(tom, ada);

  await hit(ada, fleet, 5);
  await reloadChangesNothing(ada);
  await hit(ada, fleet, 5);
  await crash(stage, server, [ada]);
  await hit(ada, fleet);

  await ada.hears(/You win!/);
  await tom.says(/Ada wins\./);
});

scenario("a mouse plays the computer to the end, through a reload and a crash", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada", DESKTOP);
  await ada.playComputer(server.url, { size: 8, lengths: "5, 4, 3" });
  await ada.ready();
  await hunt(ada, 2);
  await until("her turn", async () => (await ada.turn()) === "mine");
  await reloadChangesNothing(ada);
  await hunt(ada, 2);
  await crash(stage, server, [ada]);
  await hunt(ada);

  const hasWon = (await ada.cells("far", "sunk")).length === 12;
  await ada.reads("#banner", hasWon ? "You win!" : "Captain Robot wins.");
  assert.equal((await ada.cells("near", "sunk")).length === 12, !hasWon);
});

scenario("a phone loses to a terminal that hosts, whose page starts no other game", async (stage) => {
  const tom = stage.terminal("host", "--listen=127.0.0.1:0", "--size=8", `--fleet=${SHORT.lengths.replace(" ", "")}`);
  const [invitation, port] = await tom.says(/127\.0\.0\.1:(\d+)\/\w{6}/);
  const fleet = await tom.placeFleet();
  const ada = await stage.player("Ada");
  await ada.open(`http://lan.test:${port}/`);
  await ada.reads("#home", "This server holds one friend's game.");
  assert.equal(await ada.page.isVisible("#play-friend"), false);
  assert.equal(await ada.page.isVisible("#play-computer"), false);
  await ada.page.dispatchEvent("#play-friend", "click");
  await ada.reads("#home-error", "This server holds one friend's game.");

  await ada.join(`http://lan.test:${port}/${codeOf(invitation)}`);
  await ada.ready();
  await terminalMisses(tom, ada);
  const water = (await ada.cells("far", "water")).find((cell) => !fleet.includes(cell));
  await ada.fire(water);
  await tom.says(new RegExp(`Ada fires at ${water}: Miss`));
  for (const cell of ada.fleet) {
    tom.type(cell);
    await tom.says(new RegExp(`${cell}: (Hit|Sunk)`));
  }
  await tom.says(/You win!/);
  await ada.reads("#banner", "Tom wins.");
});
