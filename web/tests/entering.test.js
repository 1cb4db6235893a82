// Getting into a game, or being told why not.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { battle, begin, codeOf, hit, miss, SHORT } from "./support/games.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP, PHONE } from "./support/stage.js";
import { eventually } from "./support/waiting.js";

scenario("loading an invitation takes no seat, and a full game offers watching", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada");
  const link = await ada.invite(server.url, SHORT);
  const late = await stage.player("Late");
  await late.open(link);
  await late.reads("#door-title", "Ada invites you to play");
  await late.reads("#join", /^Join/);
  assert.match(await late.page.getAttribute("[property='og:title']", "content"), /Battleship/);

  const bob = await stage.player("Bob");
  await bob.join(link);
  await ada.hears(/Bob has joined/);
  await late.press("#join");
  await late.reads("#door", "already has two players");
  await late.sees("#watch");
  await late.open(link);
  await late.press("#watch");
  await late.hears(/You are watching Ada against Bob/);
});

scenario("a wrong, mistyped or expired code says so, and offers a way on", async (stage) => {
  const server = await stage.server(["--expire-unjoined=1s", "--sweep-every=200ms", "--heartbeat=200ms"]);
  const ada = await stage.player("Ada");
  for (const code of ["K7MQ2X", "K7MQ2"]) {
    await ada.open(server.url + code);
    await ada.reads("#door-title", "This game was not found");
    await ada.seesNo("#join");
    await ada.press("#door-home");
    await ada.sees("#play-friend");
  }

  const tom = stage.terminal("create", `--server=127.0.0.1:${server.port}`);
  const [, code] = await tom.says(/127\.0\.0\.1:\d+\/(\w{6})/);
  await tom.kill();
  await eventually(async () => {
    await ada.open(server.url + code);
    assert.equal(await ada.page.innerText("#door-title"), "This game was not found");
  });
});

scenario("a typed code joins, and the home page lists each game with its opponent and turn", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob");
  const code = codeOf(await ada.invite(server.url, SHORT));
  await bob.open(server.url);
  await bob.type("#home-name", "Bob");
  for (const [typed, complaint] of [
    ["hello there", "six letters and digits"],
    ["K7MQ2X", "No game has that code"],
  ]) {
    await bob.type("#code", typed);
    await bob.press("#join-code");
    await bob.reads("#home-error", complaint);
  }
  await bob.type("#code", ` ${code.toLowerCase()} `);
  await bob.press("#join-code");
  await begin(ada, bob);

  await ada.press("#leave");
  await ada.reads("#games-list", /Against Bob\s+Your turn/);
  await bob.page.goBack();
  await bob.reads("#games-list", /Against Ada\s+Ada's turn/);
  await ada.page.reload();
  await ada.press("#games-list button");
  await hit(ada, bob.fleet, 1);
  await ada.open(server.url);
  assert.equal(await ada.page.inputValue("#home-name"), "Ada", "the name is asked for once");
});

scenario("rules that cannot be played are explained, and can be put right", async (stage) => {
  const ada = await stage.player("Ada");
  await ada.open((await stage.server()).url);
  await ada.press("[data-opens=rules-dialog]");
  await ada.type("#lengths", "9");
  await ada.press("#rules-form button");
  await ada.reads("#rules-error", "A fleet is 1 to 12 ships");
  await ada.page.selectOption("#preset", "russian");
  await ada.press("#rules-form button");
  await ada.press("#play-computer");
  await ada.sees("#ready");
  assert.equal((await ada.cells("near", "ship")).length, 20);
});

scenario("two tabs of one browser play each other, and each keeps its own seat over a reload", async (stage) => {
  const ada = await stage.player("Ada", DESKTOP);
  const link = await ada.invite((await stage.server()).url, SHORT);
  const bob = await ada.newTab("Bob");
  await bob.open(link);
  await bob.reads("#door-text", "play the other side");
  await bob.type("#door-name", "Bob");
  await bob.press("#join");
  await begin(ada, bob);
  await ada.page.reload();
  await bob.page.reload();
  await bob.reads("#far-caption", "Ada");
  await ada.reads("#far-caption", "Bob");
  await hit(ada, bob.fleet);
  await bob.reads("#banner", "Ada wins.");
});

scenario("the private link moves a seat to another device, and the first can take it back", async (stage) => {
  const { ada, bob, link } = await battle(stage, (await stage.server()).url);
  const privateLink = await ada.transfer();
  assert.match(privateLink, new RegExp(`^${link}#seat=[0-9a-f-]{36}$`));

  const tablet = await stage.player("Ada's tablet");
  await tablet.open(privateLink);
  await tablet.press("#join");
  await hit(tablet, bob.fleet, 1);
  assert.equal(tablet.page.url(), link, "the token leaves the address");
  await ada.reads("#door-error", "opened somewhere else");

  await ada.press("#play-here");
  await tablet.reads("#door-error", "opened somewhere else");
  await miss(ada, bob);
});

scenario("the invitation's QR code and Copy give its link, which warns only if it is local", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada", { ...PHONE, deviceScaleFactor: 2, colorScheme: "dark" });
  const link = await ada.invite(server.url);
  assert.equal(link, server.url + codeOf(link));
  await ada.press("#invite");
  await ada.reads("#invitation-code", codeOf(link));
  await ada.seesNo("#invitation .only-here");
  const path = join(stage.folder(), "screen.png");
  await ada.page.screenshot({ path });
  assert.equal(execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path], { encoding: "utf8" }).trim(), link);

  await ada.press("#invitation .copy");
  await ada.hears(/Copied!/);
  await ada.keys("Escape");
  await ada.press("#leave");
  await ada.press("#code");
  await ada.keys("Control+v");
  assert.equal(await ada.page.inputValue("#code"), link);

  const local = await stage.player("Bob", DESKTOP);
  await local.invite(`http://127.0.0.1:${server.port}/`);
  await local.reads("#invitation .only-here", "only on this computer");
});

scenario("the language is the browser's, and a change in the middle of a game keeps the game", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada", { ...PHONE, locale: "fr-CA" });
  await ada.open(server.url);
  assert.equal(await ada.page.getAttribute("html", "lang"), "fr");
  const bob = await stage.player("Bob", { ...PHONE, locale: "de" });
  await bob.join(await ada.invite(server.url, SHORT));
  await begin(ada, bob);
  await bob.reads("#banner", "Ada's turn");
  const cell = await miss(ada, bob);
  const inFrench = await ada.cell("far", cell).getAttribute("aria-label");

  await ada.fromMenu("[data-opens=settings-dialog]");
  await ada.page.selectOption("#settings .language", "en");
  await ada.reads("#banner", "Bob's turn");
  assert.equal(await ada.cell("far", cell).getAttribute("aria-label"), `${cell}, miss`);
  assert.notEqual(inFrench, `${cell}, miss`);
  await ada.page.goto(server.url);
  await ada.reads("#play-friend", "Play a friend");
});

scenario("in Italian, a new game asks for its rules first", async (stage) => {
  const ada = await stage.player("Ada", { ...PHONE, locale: "it" });
  await ada.open((await stage.server()).url);
  await ada.press("#play-computer");
  await ada.sees("#rules-form");
  await ada.page.selectOption("#size", "9");
  await ada.press("#rules-form button");
  await ada.sees("#ready");
  assert.equal(await ada.page.locator("#near .cell").count(), 81);
});
