// Taking seats, records and results to another browser or another address.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { battle, hit, miss, SHORT } from "./support/games.js";
import { REPOSITORY } from "./support/programs.js";
import { scenario } from "./support/scenario.js";
import { eventually } from "./support/waiting.js";

const storageOf = ({ page }) => page.evaluate(() => ({ ...localStorage }));

async function saveFile(player) {
  await player.press("#open-carry");
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("#carry-save")]);
  await player.keys("Escape");
  return download.path();
}

async function openFile(player, path, outcome) {
  await player.press("#open-carry");
  const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.press("#carry-open")]);
  await chooser.setFiles(path);
  await player.reads("#carry-outcome", outcome);
  await player.keys("Escape");
}

async function hasTally(player, expected) {
  await player.press("#open-records");
  await player.reads("#tally", expected);
  await player.keys("Escape");
}

/** Games that were won against one rival, as the page stores their results. */
function wins(rival, count) {
  const stored = {};
  for (let game = 0; game < count; game++) {
    const finished_at = new Date(Date.UTC(2026, 0, 1, game)).toISOString();
    const result = { id: `${rival}-${game}`, finished_at, rival: { person: rival }, won: true };
    const value = { format: 1, result: { ...result, fought_out: false, shots: 0, hits: 0 } };
    stored[`battleship:/:result:${result.id}`] = JSON.stringify(value);
  }
  return stored;
}

async function withStorage(player, url, stored) {
  await player.open(url);
  await player.page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  await player.open(url);
  return player;
}

scenario("from an open page whose address is dead, a link takes everything to the new one", async (stage) => {
  const server = await stage.server();
  const [before, after] = [await stage.relay(server), await stage.relay(server)];
  const ada = await stage.player("Ada");
  await ada.playComputer(before.url, SHORT);
  await ada.fromMenu("#resign", "#yes");
  await ada.sees("#rematch");
  const bob = await stage.player("Bob");
  const link = await bob.invite(server.url, SHORT);
  await ada.join(link.replace(server.url, before.url));
  await ada.ready();
  await ada.sees("#game:has(#remind)");

  stage.expectOutage();
  before.stop();
  await ada.reads("#notice", "Reconnecting");
  await ada.fromMenu("#menu-carry");
  await ada.type("#carry-address", "not an address");
  await ada.press("#carry-make button");
  await ada.reads("#carry-error", "not a server's address");
  // An invitation to the new address is as good as the address.
  await ada.type("#carry-address", ` ${link.replace(server.url, after.url).replace("http://", "")} `);
  await ada.press("#carry-make button");
  await ada.press("#carry-go");
  await ada.sees("#carry-arrived");
  assert.deepEqual(await storageOf(ada), {});
  await ada.page.reload();
  await ada.press("#carry-bring");
  await ada.reads("#carry-news", "are here now");
  await ada.press("#carry-done");
  await eventually(() => assert.equal(ada.page.url(), after.url));
  assert.equal(await ada.page.inputValue("#home-name"), "Ada");
  await hasTally(ada, "In all: 0 wins, 1 loss.");
  await ada.press("#games-list li:has-text('Bob') button");
  await bob.ready();
  await eventually(async () => assert.ok(await ada.turn()));
  assert.deepEqual(await ada.cells("near", "ship"), ada.fleet);
});

scenario("two browsers that swap files again and again count each game once", async (stage) => {
  const { url } = await stage.server();
  // Each has a sum from a release that kept no results for it.
  const released = JSON.parse(readFileSync(join(REPOSITORY, "tests/fixtures/browser-21f7517.json"), "utf8"));
  const old = JSON.parse(released["battleship:/:tally"]);
  const { wins: oldWins, losses: oldLosses } = old.sum.overall;
  const other = { ...old, counted: old.counted.map((id) => `other-${id}`) };
  const tally = (value) => ({ "battleship:/:tally": JSON.stringify(value) });
  const phone = await withStorage(await stage.player("Ada"), url, { ...tally(old), ...wins("Hal", 25) });
  const tablet = await withStorage(await stage.player("Ada"), url, {
    ...tally(other),
    ...wins("Hal", 5),
    ...wins("Flo", 30),
  });
  const total = (wins, sums) => `In all: ${wins + sums * oldWins} wins, ${sums * oldLosses} loss`;
  await hasTally(phone, total(25, 1));
  await hasTally(tablet, total(35, 1));

  const file = await saveFile(phone);
  await openFile(tablet, file, "are here now");
  await hasTally(tablet, total(55, 2));
  await openFile(tablet, file, "here already");

  await withStorage(phone, url, wins("Gus", 12));
  await hasTally(phone, total(37, 1));
  await openFile(phone, await saveFile(tablet), "are here now");
  await openFile(tablet, await saveFile(phone), "are here now");
  for (const player of [phone, tablet]) {
    await hasTally(player, total(67, 2));
    await hasTally(player, "Against Hal: 25 wins");
  }
});

scenario(
  "an empty app offers it, and takes a file or a link as people pass them on, but nothing else",
  async (stage) => {
    const { url } = await stage.server();
    const { ada, bob, link: invitation } = await battle(stage, url);
    await hit(ada, bob.fleet, 1);
    await ada.press("#leave");
    const text = readFileSync(await saveFile(ada), "utf8");
    await ada.press("#open-carry");
    await ada.press("#carry-make button");
    await ada.sees("#carry-made");
    const link = await ada.page.inputValue("#carry-link");
    await ada.seesNo("#carry-offer");

    const app = await stage.player("Ada");
    await app.page.addInitScript(() => {
      const real = matchMedia;
      window.matchMedia = (query) => real(query.includes("standalone") ? "all" : query);
    });
    await app.open(url);
    await app.press("#carry-offer button");
    await app.sees("#carry-how");
    await app.type("#carry-pasted", link.slice(0, -40));
    await app.press("#carry-bring");
    await app.reads("#carry-error", "cut short");
    await app.keys("Escape");
    const path = join(stage.folder(), "games.json");
    for (const [content, complaint] of [
      ["", "not a file or link"],
      ['{"format":1}', "not a file or link"],
      [text.slice(0, -9), "cut short"],
      [text.replace('"format":1', '"format":2'), "newer version"],
      [text + " ".repeat(10_000_000), "not a file or link"],
      ['{"kind":"battleship-games","format":1,"stored":{"seat:x":null,"password":{"format":1}}}', "here already"],
    ]) {
      writeFileSync(path, content);
      await openFile(app, path, complaint);
    }
    assert.deepEqual(await storageOf(app), {});

    await app.type("#code", `Here: “${link.slice(0, 70)} \u200e${link.slice(70)}”.`);
    await app.press("#join-code");
    await app.press("#carry-bring");
    await app.press("#carry-done");
    await app.seesNo("#carry-offer");
    writeFileSync(path, Buffer.from(`\ufeff${JSON.stringify(JSON.parse(text), null, 2)}\r\n`, "utf16le"));
    await openFile(app, path, "here already");
    await app.press("#games-list .my-move button");
    await app.sees("#far [data-look=hit]");
    await miss(app, bob);
    // The browser that it came from does not take the seat back by itself.
    await ada.open(invitation);
    await ada.reads("#door-error", "opened somewhere else");
  },
);

scenario("the next day, an old link to a dead address still saves the file", async (stage) => {
  const server = await stage.server();
  const before = await stage.relay(server);
  const ada = await stage.player("Ada");
  // A browser trusts this address with a worker, as it does HTTPS.
  const link = await ada.invite(`${before.url.replace("lan.test", "127.0.0.1")}sea/`);
  await ada.page.evaluate(() => navigator.serviceWorker.ready);
  await ada.page.goto("about:blank");
  stage.expectOutage();
  before.stop();
  await ada.page.goto(link);
  const [download] = await Promise.all([ada.page.waitForEvent("download"), ada.press("#rescue-save")]);
  await ada.open(server.url);
  await openFile(ada, await download.path(), "are here now");
  await ada.reads("#games-list", "No opponent yet");
});
