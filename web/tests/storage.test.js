// What a released page stored must open whole, and nothing in storage may do harm.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./support/programs.js";
import { scenario } from "./support/scenario.js";
import { until } from "./support/waiting.js";

const fixture = (name) => join(REPOSITORY, "tests/fixtures", name);

/** Every key and value of `localStorage`, after a game against the computer and a seat in games-v1.db. */
const RELEASED = JSON.parse(readFileSync(fixture("browser-v1.json"), "utf8"));

async function returningPlayer(stage, stored, database = "games-v1.db", player = undefined) {
  const folder = stage.folder();
  copyFileSync(fixture(database), join(folder, "battleship.db"));
  const { url } = await stage.server([], { folder });
  const ada = player ?? (await stage.player("Ada"));
  await ada.open(url);
  await ada.page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  await ada.page.goto(url);
  return ada;
}

const storageOf = ({ page }) => page.evaluate(() => ({ ...localStorage }));

scenario("the released settings, seat, record and tally open whole", async (stage) => {
  const ada = await returningPlayer(stage, RELEASED);
  await ada.reads("#games-list", /Zoë.*SECND2/s);
  assert.equal(await ada.page.getAttribute("html", "lang"), "fr");
  assert.equal(await ada.page.inputValue("#home-name"), "Ada");
  assert.equal(await ada.page.inputValue("#levels :checked"), "hard");
  await ada.press("[data-opens=settings-dialog]");
  await ada.sees("#settings");
  const shown = await ada.page.$$eval("#settings input", (inputs) =>
    Object.fromEntries(
      inputs.map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : Number(value)]),
    ),
  );
  const chosen = {
    sound: false,
    volume: 40,
    jokes: false,
    chat: false,
    paceMs: 0,
    speak: true,
    speechRate: 240,
    spellCells: true,
  };
  assert.deepEqual(shown, { ...shown, ...chosen });
  await ada.keys("Escape");

  await ada.press("#open-records");
  // The first game in the seat's room, which Zoë won, is counted beside the two that were stored.
  await ada.reads("#tally", /En tout : 1 victoire, 2 défaites\..*Zoë : 0 victoire.*Contre Bob : 1 victoire/s);
  // That release called every level Robot. Today's name is the captain's of that level.
  await ada.reads("#tally", /Capitaine Tempête \(difficile\) : 0 victoire, 1 défaite/);
  await ada.press("#records-list button:has-text('Capitaine Tempête')");
  await ada.press("#key-shots button:has-text('%')");
  await ada.sees("[data-scene=review] [data-heat]");
  await ada.press("#close-review");

  await ada.press("#games-list button");
  await ada.reads("#far-caption", "Zoë");
  assert.equal((await ada.cells("near", "ship", "hit", "sunk")).length, 5);
});

scenario("what 21f7517 stored opens whole, with the games that it had lost", async (stage) => {
  const stored = JSON.parse(readFileSync(fixture("browser-21f7517.json"), "utf8"));
  const ada = await stage.player("Ada");
  // The day after, so that no finished seat has had its time.
  await ada.page.clock.install({ time: "2026-12-30T12:00:00Z" });
  await returningPlayer(stage, stored, "games-21f7517.db", ada);
  await ada.reads("#games-list", /No opponent yet.*PFAW2H/s);
  await ada.reads("#games-list", /Against Di\s+Di wins/);
  await ada.reads("#games-list .my-move", /Against Bob\s+Your turn/);
  await ada.reads("#games-list .my-move", /Against Eve\s+Place your fleet/);
  await until("four rows", async () => (await ada.page.locator("#games-list li").count()) === 4);
  await ada.press("#open-records");
  await ada.reads("#tally", "In all: 3 wins, 1 loss.");
  assert.equal(await ada.page.locator("#records-list li").count(), 4);
  await ada.keys("Escape");

  await ada.press("#games-list li:has-text('Bob') button");
  await ada.fire("B1");
  await ada.reads("#banner", "You win!");
  assert.equal((await storageOf(ada))["battleship:/:password"], stored["battleship:/:password"]);
});

scenario("a tally that holds what this build cannot read is never cut down", async (stage) => {
  const key = "battleship:/:tally";
  const stored = JSON.parse(readFileSync(fixture("browser-21f7517.json"), "utf8"));
  const results = {};
  for (let game = 0; game < 25; game++) {
    const result = { id: `game-${game}`, finished_at: null, rival: { person: "Cy" }, won: true };
    const value = { format: 1, result: { ...result, fought_out: false, shots: 0, hits: 0 } };
    results[`battleship:/:result:${result.id}`] = JSON.stringify(value);
  }
  const newer = stored[key].replace('"wins":2', '"wins":99').replace('{"person":"Eve"}', '{"computer":"commodore"}');
  for (const [tally, shown, kept] of [
    [newer, "In all: 124 wins", /commodore/],
    ['{"format":1,"sum":{"overall":99},"counted":[]}', "They are kept", /"overall":99\}/],
    ['{"format":1,"su', "They are kept", /"su$/],
  ]) {
    const ada = await returningPlayer(stage, { ...results, [key]: tally });
    await ada.press("#open-records");
    await ada.reads("#tally", shown);
    assert.match((await storageOf(ada))[key], kept);
  }
});

scenario("junk and newer formats do no harm, and what is newer is left as it is", async (stage) => {
  const token = (digit) => "00000000-0000-4000-8000-000000000000".replace(/0/g, digit);
  const seat = { format: 1, code: "SECND2", nick: "Ada", openedAt: 0, closed: false };
  const record = { finished_at: "never", players: 7 };
  const newer = {
    "battleship:/:settings": '{"format":2,"nick":{"given":"Ada"},"language":"fr"}',
    [`battleship:/:seat:${token(3)}`]: JSON.stringify({ ...seat, format: 2, token: token(3), closed: true }),
    "battleship:/:record:newer": '{"format":2,"record":[]}',
    "another program's": "{",
  };
  const junk = {
    "battleship:/:seat:torn": '{"format":1,"co',
    "battleship:/:seat:null": "null",
    "battleship:/:seat:bare": '{"format":1}',
    "battleship:/:seat:number": JSON.stringify({ ...seat, token: token(4), code: 222222 }),
    "battleship:/:seat:list": JSON.stringify({ ...seat, token: [token(5)] }),
    "battleship:/:seat:letters": JSON.stringify({ ...seat, token: token(6), code: "OI01UU" }),
    "battleship:/:record:text": '"record"',
    "battleship:/:record:odd": JSON.stringify({ format: 1, name: "odd", record }),
  };
  const ada = await returningPlayer(stage, { ...RELEASED, ...newer, ...junk });
  await ada.reads("#games-list", /^Against Zoë\s[^\n]*SECND2$/);
  await ada.press("#open-records");
  await ada.press("#records-list button:has-text('Invalid Date')");
  await ada.reads("#home-error", "That saved game is damaged");

  await ada.changeSettings({ volume: 20 });
  await ada.press("#play-computer");
  await ada.ready();
  const after = await storageOf(ada);
  assert.deepEqual(after, { ...after, ...newer });
});

scenario("settings of the wrong kind fall back to usable ones", async (stage) => {
  const settings = {
    format: 1,
    nick: 5,
    language: "xx",
    level: null,
    volume: 1e9,
    paceMs: -1.5,
    sound: "no",
    jokes: 3,
  };
  const ada = await returningPlayer(stage, { "battleship:/:settings": JSON.stringify(settings) });
  await ada.press("#play-computer");
  await ada.ready();
  await ada.sees("[role=grid][aria-label*=Sailor]");
});
