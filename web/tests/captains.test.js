// The four captains: the home page, the result card, and what the admiral is told.

import assert from "node:assert/strict";
import { hunt } from "./support/games.js";
import { scenario } from "./support/scenario.js";
import { PHONE } from "./support/stage.js";

/** So crowded that whoever fires first never misses. */
const FULL = { size: 6, lengths: "6, 6, 6, 6, 6, 6", touching: true };

const store = ({ page }, entries) =>
  page.evaluate((all) => {
    for (const [name, value] of Object.entries(all)) {
      localStorage.setItem(`battleship:/:${name}`, JSON.stringify({ ...value, format: 1 }));
    }
  }, entries);

/** As release 21f7517 kept it, with only the best win of all. */
const releasedTally = {
  sum: {
    overall: { wins: 3, losses: 0 },
    rivalries: [
      { rival: { computer: "easy" }, score: { wins: 1, losses: 0 } },
      { rival: { computer: "normal" }, score: { wins: 2, losses: 0 } },
    ],
    streak: { won: true, games: 3 },
    shots: 150,
    hits: 51,
    best: { shots: 44, rival: { computer: "easy" } },
    best_is_new: false,
  },
  counted: ["a", "b", "c"],
};

const labelOf = (level) => `#levels label:has([value=${level}])`;

scenario("the home page shows who is beaten, and a third win offers the next captain", async (stage) => {
  const { url } = await stage.server();
  const ada = await stage.player("Ada", PHONE);
  await ada.open(url);
  await ada.reads("#chosen-captain", "Captain Robot searches");
  await store(ada, { tally: releasedTally });
  await ada.open(url);
  await ada.reads(labelOf("easy"), "Beaten in 44 shots");
  await ada.reads(labelOf("normal"), /Beaten$/);
  await ada.reads(labelOf("hard"), /^hard$/);
  const players = [{}, { computer: "normal" }];
  const shots = [...Array(47).fill({ by: 0 }), { by: 1 }];
  const record = { finished_at: "2026-01-01T12:00:00Z", seat: 0, winner: 0, ended_by: "sunk", players, shots };
  await store(ada, { "record:old": { name: "old", record } });
  await ada.open(url);
  await ada.reads(labelOf("normal"), "Beaten in 47 shots");

  await ada.playComputer(url, FULL);
  for (;;) {
    await ada.ready();
    await hunt(ada);
    await ada.sees("#result");
    if ((await ada.cells("far", "sunk")).length === 36) {
      break;
    }
    await ada.seesNo("#next-captain");
    await ada.press("#rematch");
  }
  await ada.reads("#last-word", /^Captain Robot: ".+"$/);
  await ada.hears(/Try Captain Tempest/);
  await ada.page.reload();
  await ada.reads("#next-captain", "Play Captain Tempest");
  await ada.press("#next-captain");
  await ada.reads("#far-plate", "Captain Tempest");
  await ada.sees("#ready");
  assert.equal((await ada.cells("near", "ship")).length, 36, "the rules are those of the game that was won");
  await ada.press("#leave");
  await ada.reads(labelOf("normal"), "Beaten in 36 shots");
  await ada.reads("#chosen-captain", "Captain Tempest plays the odds");
});

scenario("the admiral says what it remembers, and is sent this grid's sound records", async (stage) => {
  const { url } = await stage.server();
  const ada = await stage.player("Ada", PHONE);
  const created = [];
  ada.page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const { way } = JSON.parse(payload);
      return way?.type === "create" && created.push(way);
    }),
  );
  await ada.open(url);
  const game = (day, size, ships) => ({
    name: `game-${day}`,
    record: {
      finished_at: `2026-01-${String(day).padStart(2, "0")}T12:00:00Z`,
      seat: 0,
      rules: { size, fleet: [2] },
      players: [{ ships }, { computer: "easy", ships: [{ at: "F1", dir: "v" }] }],
      shots: [{ by: 0, at: "C3" }, { by: 1, at: "D4" }, null],
    },
  });
  const records = Array.from({ length: 12 }, (_, index) => game(index + 1, 10, [{ at: "I9", dir: "h" }]));
  records.push(game(13, 8, [{ at: "A1", dir: "h" }]), game(14, 10, ["junk"]), game(15, 10, "x".repeat(50_000)));
  await store(ada, Object.fromEntries(records.map((it) => [`record:${it.name}`, it])));

  await ada.page.check("#levels [value=admiral]");
  await ada.reads("#chosen-captain", "remembers where you hid");
  await ada.press("#play-computer");
  await ada.reads("#far-plate", "Admiral Memo");
  await ada.hears(/never sees the fleet in play/);
  const [{ history }] = created;
  assert.equal(history.length, 10);
  assert.deepEqual(history[0], { rules: { size: 10, fleet: [2] }, ships: [{ at: "I9", dir: "h" }], shots: ["C3"] });

  await ada.press("#leave");
  await ada.page.check("#levels [value=hard]");
  await ada.press("#play-computer");
  await ada.reads("#far-plate", "Captain Tempest");
  assert.equal(created[1].history, undefined);
});
