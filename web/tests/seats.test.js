// A seat goes where its player means it to, and nowhere else.

import assert from "node:assert/strict";
import { battle, codeOf, hit, SHORT } from "./support/games.js";
import { scenario } from "./support/scenario.js";
import { until } from "./support/waiting.js";

async function privateLink(player) {
  const link = await player.transfer();
  await player.keys("Escape");
  return link;
}

scenario("a seat moves with its unsent fleet, and only a press takes it back", async (stage) => {
  const server = await stage.server();
  const relay = await stage.relay(server);
  const phone = await stage.player("Ada");
  await phone.invite(relay.url, SHORT);
  const fleet = await phone.cells("near", "ship");
  const link = (await privateLink(phone)).replace(relay.url, server.url);
  stage.expectOutage();
  relay.goDown();

  const laptop = await stage.player("Ada");
  await laptop.open(server.url);
  await laptop.type("#code", link);
  await laptop.press("#join-code");
  await laptop.sees("#ready");
  assert.deepEqual(await laptop.cells("near", "ship"), fleet);

  relay.comeBack();
  for (let visit = 0; visit < 2; visit++) {
    await phone.reads("#door-error", "Your game was opened somewhere else");
    await phone.sees("#play-here");
    await phone.seesNo("#join");
    await phone.page.reload();
  }
  await laptop.sees("#ready");
  await phone.press("#play-here");
  await phone.sees("#ready");
  await laptop.reads("#door-error", "Your game was opened somewhere else");
});

scenario("a private link that is cut short or wrong says so, and takes no seat", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada");
  await ada.invite(server.url);
  const link = await privateLink(ada);
  const other = await stage.player("Ada");
  for (const [damaged, advice] of [
    [link.slice(0, -5), "missing or damaged"],
    [link.replace(/at=.*/, ""), "missing or damaged"],
    [link.replace(/.{12}$/, "0".repeat(12)), "opens no seat"],
  ]) {
    await other.open(server.url);
    await other.type("#code", damaged);
    await other.press("#join-code");
    await other.reads("#home-error", advice);
    await other.open(damaged);
    await other.reads("#door-text", advice);
    await other.seesNo("#join");
  }
  await ada.sees("#invite");
});

scenario("leaving an invitation before its answer comes takes no seat", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada");
  const link = await ada.invite(server.url);
  const bob = await stage.player("Bob");
  const held = [];
  let release;
  await bob.page.routeWebSocket(/ws/, (page) => {
    const tab = page.connectToServer();
    tab.onMessage((frame) => (held.includes("released") ? page.send(frame) : held.push(frame)));
    release = () => held.splice(0, held.length, "released").map((frame) => page.send(frame));
  });
  await bob.open(link);
  await until("the answer", () => held.some((frame) => frame.includes("found")));
  await bob.press("#door-home");
  await bob.sees("#play-friend");
  release();
  await bob.type("#code", "222222");
  await bob.press("#join-code");
  await bob.reads("#home-error", "No game has that code");
  await ada.sees("#invite");
});

scenario("a link with a mark stuck to it is the invitation, and a seat kept under one is found", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada");
  const link = await ada.invite(server.url);
  const bob = await stage.player("Bob");
  for (const mark of [".", ")", "]", "%20", "\u200b", "./", "/)"]) {
    await bob.open(link + mark);
    await bob.reads("#door-title", "Ada invites you to play");
    assert.equal(bob.page.url(), link);
  }
  await bob.open(`${link}XX9Z`);
  await bob.reads("#door-title", "This game was not found");
  await bob.press("#door-home");
  await bob.sees("#play-friend");
  assert.equal(bob.page.url(), server.url);

  await bob.join(link);
  // That answer names no icon, so the browser looks for one.
  stage.tolerate(/status of 404 .*favicon\.ico/);
  await bob.page.goto(`${server.url}healthz`);
  await bob.page.evaluate((code) => {
    const key = Object.keys(localStorage).find((key) => key.includes(":seat:"));
    localStorage.setItem(key.replace(":/:", `:/${code}./:`), localStorage.getItem(key));
    localStorage.removeItem(key);
  }, codeOf(link));
  await bob.open(server.url);
  await bob.reads("#games-list", "Against Ada");
});

scenario("a lost seat is asked for, hides its ships, and goes back to the old token", async (stage) => {
  const { ada, bob, link } = await battle(stage, (await stage.server()).url);
  await ada.press("#open-chat");
  await ada.type("#chat-text", "a secret");
  await ada.keys("Enter");
  await bob.reads("#said", "a secret");
  await ada.keys("Escape");
  await ada.press("#leave");
  await bob.reads("#far-plate", "away");

  const asker = await stage.player("Ada");
  await asker.open(link);
  await asker.press("#lost-seats button:has-text('I am Ada')");
  await bob.press("#refuse-seat");
  await asker.reads("#door-error", "the other player said no");
  await asker.press("#lost-seats button");
  await asker.reads("#door-text", "Waiting for your opponent to agree.");
  await asker.page.reload();
  await asker.reads("#door-text", "Waiting for your opponent to agree.");
  await bob.page.reload();
  await bob.press("#give-seat");

  await asker.reads("#said", "your own ships and the earlier chat stay hidden");
  assert.deepEqual(await asker.cells("near", "ship"), []);
  assert.equal(await asker.page.textContent("#bubbles"), "");
  await hit(asker, bob.fleet, 1);

  await ada.press("#games-list button");
  await ada.reads("#said", "someone asked for your seat, and Bob gave it to them");
  await asker.reads("#door-error", "its first holder came back");
  await hit(ada, bob.fleet);
  await ada.reads("#banner", "You win!");
});
