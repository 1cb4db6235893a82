// Whole tournaments, with browsers, a terminal and bots among the players.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { codeOf, hit, SHORT } from "./support/games.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP } from "./support/stage.js";
import { until } from "./support/waiting.js";

/** Where a bot puts the short fleet. */
const BOTS_FLEET = ["A1", "B1", "C1", "A3", "B3"];

/** No test waits so long, so the clock makes no move. */
const LONG_CLOCK = 60_000;

async function gather(stage, format) {
  const server = await stage.server();
  const teacher = await stage.player("Teacher", DESKTOP);
  const link = await teacher.organise(server.url, { format, rules: SHORT, clock: LONG_CLOCK });
  return { server, teacher, link, code: codeOf(link) };
}

async function pupil(stage, nick, link) {
  const player = await stage.player(nick);
  await player.enterTournament(link);
  return player;
}

async function projectorFor(stage, teacher) {
  const projector = await stage.player("Projector", DESKTOP);
  await projector.open(await teacher.page.getAttribute("#projector", "href"));
  await projector.sees("#hall[data-role=projector]");
  return projector;
}

async function manage(teacher, nick) {
  await teacher.press(`#standings [aria-label="Manage ${nick}"]`);
  await teacher.sees("#player-dialog");
}

async function confirm(teacher, selector) {
  await teacher.press(selector);
  await teacher.press("#yes");
}

async function download(teacher, sheet) {
  const [file] = await Promise.all([teacher.page.waitForEvent("download"), teacher.press(`[data-sheet=${sheet}]`)]);
  return readFileSync(await file.path(), "utf8");
}

/** A bot fires in reading order, so it has the first turn only until it misses. */
async function beatABot(player) {
  await player.ready();
  await hit(player, BOTS_FLEET);
  await player.reads("#banner", "You win!");
}

async function restart(stage, server, players) {
  stage.expectOutage();
  await server.kill();
  await Promise.all(players.map((player) => player.reads("#notice", "Reconnecting")));
  await server.start();
  await Promise.all(players.map((player) => player.seesNo("#notice")));
}

scenario("a whole arena, with a latecomer, a removal and a restart", async (stage) => {
  const { server, teacher, link, code } = await gather(stage, "arena");
  const projector = await projectorFor(stage, teacher);
  await projector.reads("#hall-code", code);
  await projector.reads("#hall-clock", "20:00");
  const ada = await pupil(stage, "Ada", link);
  await ada.reads("#hall-headline", "You are in, Ada!");
  await stage.bot(server, code, "=Robot");
  await projector.reads("#standings", /Ada.*=Robot/s);

  await teacher.press("#start-tournament");
  await ada.ready();
  await hit(ada, BOTS_FLEET, 2);
  assert.equal(await ada.page.isVisible("#open-chat"), false);
  await projector.reads("#live-games", /Ada/);
  await restart(stage, server, [ada, teacher, projector]);
  await ada.page.reload();
  await ada.seesShot("far", "B1");
  await hit(ada, BOTS_FLEET);
  await ada.reads("#banner", "You win!");
  await ada.press("#sit-out-next, #sit-out");
  await ada.reads("#hall-headline", "You are sitting out.");
  await ada.reads("#hall-rank", "Your rank: 1 of 2, with 1 win");
  await projector.reads("#hall-headline", "fewer than two players");

  const tom = stage.terminal("join", `127.0.0.1:${server.port}/${code}`);
  await tom.placeFleet();
  tom.type("ready");
  await ada.press("#live-games button");
  await ada.reads("#game", /Tom/);
  await ada.press("#stop-watching");
  await manage(teacher, "=Robot");
  await confirm(teacher, "#remove-player");
  await tom.says(/You win/);

  await teacher.press("#add-time");
  await projector.reads("#hall-clock", /^2[1-4]:/);
  await confirm(teacher, "#end-tournament");
  await projector.reads("#hall-podium", /Ada.*Tom/s);
  await ada.reads("#hall-headline", "You win the tournament!");
  await tom.says(/Ada wins the tournament!/);
  assert.match(await download(teacher, "standings"), /1,Ada,1,0,5\r?\n2,Tom,1,0,0/);
  assert.match(await download(teacher, "games"), /Ada,'=Robot,fleet sunk.*Tom,'=Robot,resigned/s);

  await ada.press("#leave-hall");
  await ada.press("#open-records");
  await ada.reads("#tally", "In all: 1 win, 0 losses.");
});

scenario("a whole knockout, with a bye, a latecomer who watches, a removal and a restart", async (stage) => {
  const { server, teacher, link, code } = await gather(stage, "knockout");
  await teacher.press("#start-tournament");
  await teacher.reads("#hall-error", "at least two players");
  const ada = await pupil(stage, "Ada", link);
  const tom = stage.terminal("join", `127.0.0.1:${server.port}/${code}`);
  await tom.says(/You are in, Tom!/);
  for (const nick of ["Bolt", "Cog", "Gear"]) {
    await stage.bot(server, code, nick);
  }
  await teacher.reads("#hall-standings-title", "5 players");
  await teacher.press("#start-tournament");
  await teacher.reads("#rounds", /bye/);

  const late = await stage.player("Late");
  await late.open(link);
  await late.reads("#door-text", "takes no more players");
  assert.equal(await late.page.isVisible("#join"), false);
  await late.press("#watch");
  await late.reads("#rounds", /Semi-finals/);

  await restart(stage, server, [ada, teacher, late]);
  await manage(teacher, "Tom");
  await confirm(teacher, "#remove-player");
  await tom.says(/The organiser has taken you out/);
  const isChampion = async () => (await ada.page.innerText("#hall-headline")) === "You win the tournament!";
  while (await until("a game, or the end", async () => (await ada.page.isVisible("#ready")) || isChampion())) {
    if (await isChampion()) {
      break;
    }
    // Her game against Tom, if she had one, ends by itself.
    if (!(await ada.page.innerText("#game")).includes("Tom")) {
      await beatABot(ada);
    }
    await ada.goToStandings();
  }
  await late.reads("#hall-podium", /^Ada/);
});

scenario("names are needed and distinct, and the organiser can rename and shut the door", async (stage) => {
  const { teacher, link, code, server } = await gather(stage, "arena");
  const ada = await pupil(stage, "Ada", link);
  const other = await stage.player("ADA");
  await other.open(server.url);
  await other.type("#code", code);
  await other.press("#join-code");
  await other.sees("#door.tournament");
  await other.press("#join");
  assert.equal(await other.page.$eval("#door-name", (input) => input.validity.valueMissing), true);
  await other.type("#door-name", "ADA");
  await other.press("#join");
  await other.reads("#door-error", "has that name");

  await manage(teacher, "Ada");
  await teacher.type("#new-name", "Ada L.");
  await teacher.press("#rename-form button");
  await ada.hears(/changed your name to Ada L\./);
  await teacher.page.uncheck("#admit");
  await teacher.seesNo("#hall-invitation");
  await other.press("#join");
  await other.reads("#door", "takes no more players");

  await ada.press("#leave-hall");
  await teacher.reads("#standings", /Ada L\. away/);
  await ada.reads("#games-list", /Tournament/);
  await ada.press("#games-list button");
  await ada.reads("#hall-headline", "You are in, Ada L.!");
});

scenario("a place moves to another device in the middle of a game, and so does the organiser", async (stage) => {
  const { server, teacher, link, code } = await gather(stage, "arena");
  const ada = await pupil(stage, "Ada", link);
  await stage.bot(server, code, "Robot");
  await teacher.press("#start-tournament");
  await ada.ready();
  await hit(ada, BOTS_FLEET, 1);

  await teacher.press("#hall-transfer");
  await teacher.sees("#private");
  const tablet = await stage.player("Teacher");
  await tablet.open(await teacher.page.inputValue("#private .link"));
  await tablet.press("#join");
  await manage(tablet, "Ada");
  await confirm(tablet, "#reissue");
  await tablet.sees("#private");
  await ada.reads("#door", /another device/);
  await ada.press("#door-home");
  await ada.sees("#play-friend:enabled");
  await ada.seesNo("#games-list li");
  assert.equal(await ada.page.isVisible("#notice"), false);

  const borrowed = await stage.player("Borrowed");
  await borrowed.open(await tablet.page.inputValue("#private .link"));
  await borrowed.press("#join");
  await borrowed.seesShot("far", "A1");
  await hit(borrowed, BOTS_FLEET);
  await borrowed.goToStandings();
  await borrowed.reads("#standings .me", /Ada/);

  const again = await teacher.newTab();
  await teacher.page.close();
  await again.open(link);
  await again.sees("#end-tournament");
});

scenario("only a player's latest device follows them, and an organiser who plays can step out", async (stage) => {
  const { server, teacher, link, code } = await gather(stage, "arena");
  await teacher.type("#own-name", "Miss");
  await teacher.press("#play-too button");
  await teacher.sees("#standings .me");
  await teacher.press("#hall-transfer");
  await teacher.sees("#private");
  const phone = await stage.player("Miss");
  await phone.open(await teacher.page.inputValue("#private .link"));
  await phone.press("#join");
  await teacher.reads("#door", "opened somewhere else");
  await teacher.open(link);
  await teacher.sees("#play-here");

  await stage.bot(server, code, "Robot");
  await phone.press("#start-tournament");
  await phone.reads("#far-plate", "Robot");
  await phone.ready();
  await hit(phone, BOTS_FLEET, 1);
  await phone.fromMenu("#step-out");
  await confirm(phone, "#end-tournament");
  await phone.press("#step-back-in");
  await phone.seesShot("far", "A1");
  await hit(phone, BOTS_FLEET);
  await phone.reads("#hall-podium", /^Miss/);
});
