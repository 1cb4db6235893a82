// What a player sees when whoever runs the server closes a room, or restores a backup.

import assert from "node:assert/strict";
import { battle, codeOf, hit } from "./support/games.js";
import { scenario } from "./support/scenario.js";

const SETBACK = /The server has lost the latest moves/;

/** Runs one of the server's commands on its database, to the end. */
async function operate(stage, server, ...args) {
  const command = stage.program(server.binary, args, { cwd: server.folder });
  assert.equal(await command.ended, 0, command.output);
}

scenario("those in a room that is closed are told, and are offered a way on", async (stage) => {
  const server = await stage.server();
  const { ada, bob, link } = await battle(stage, server.url);
  await operate(stage, server, "close", codeOf(link));
  for (const player of [ada, bob]) {
    await player.reads("#door-text", "The server no longer has this game.");
    await player.hears(/The server no longer has this game/);
    await player.sees("#door-home");
  }
});

scenario("a player who was away when the room was closed is told that it has gone", async (stage) => {
  const server = await stage.server();
  const { bob, link } = await battle(stage, server.url);
  const later = await bob.newTab();
  await bob.page.close();
  await operate(stage, server, "close", codeOf(link));
  await later.page.goto(link);
  await later.reads("#door-text", "The server no longer has this game.");
});

scenario("after a restore, a tab that stayed open and one that is opened later both say so", async (stage) => {
  const server = await stage.server();
  const { ada, bob, link } = await battle(stage, server.url);
  await operate(stage, server, "backup", "backup.db");
  await hit(ada, bob.fleet, 1);
  await bob.seesShot("near", bob.fleet[0]);
  const later = await bob.newTab();
  await bob.page.close();

  stage.expectOutage();
  await server.kill();
  await operate(stage, server, "restore", "backup.db");
  await server.start();
  await ada.hears(SETBACK);
  assert.deepEqual(await ada.cells("far", "hit", "sunk"), []);
  await later.page.goto(link);
  await later.hears(SETBACK);

  await hit(ada, bob.fleet);
  await ada.reads("#banner", "You win!");
});
