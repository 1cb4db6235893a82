// Games in Chromium under Orca, with its stock settings. Every assertion is on what Orca says.

import assert from "node:assert/strict";
import { test } from "node:test";
import { distance } from "./support/games.js";
import { Listener } from "./support/listener.js";
import { columnOf, rowOf } from "./support/player.js";
import { cellsOfFleet } from "./support/programs.js";
import { Stage } from "./support/stage.js";

/** Brings the cursor from one cell to another, and listens to each on the way. */
async function walk(ada, from, to) {
  let [column, row] = [columnOf(from), rowOf(from)];
  const named = () => new RegExp(`^${String.fromCharCode(65 + column)}${row + 1}, `);
  while (column !== columnOf(to)) {
    const step = Math.sign(columnOf(to) - column);
    column += step;
    await ada.press(step > 0 ? "Right" : "Left", named());
  }
  while (row !== rowOf(to)) {
    const step = Math.sign(rowOf(to) - row);
    row += step;
    await ada.press(step > 0 ? "Down" : "Up", named());
  }
}

/** Opens the home page, and starts a game for a friend. */
async function invite(stage, server) {
  const ada = await Listener.open(stage, server.url);
  await ada.hears(/Finished loading/);
  await ada.hears(/heading level 1/);
  // This stops Orca reading the whole page, and it then moves the focus to where it had got.
  await ada.press("Control_L", /control/);
  await ada.hearsOut();
  for (let tabs = 0; !/^Play a friend/m.test(ada.sinceTheKey()); tabs++) {
    assert.ok(tabs < 20, ada.transcript);
    await ada.press("Tab", /entry|button|combo box/);
    await ada.hearsOut();
  }
  await ada.press("Return", /^Ready!/);
  return ada;
}

test("a game against a friend: invite, place, fight, chat, report, win, review, rematch and resign", () =>
  new Stage().run(async (stage) => {
    const server = await stage.server();
    const ada = await invite(stage, server);
    const [, spelled] = await ada.heardSinceTheKey(
      /invitation, \S+\/((?:\w+, ){5}\w+)\. .* go to your grid with the arrows/,
    );
    const code = spelled.replace(/(\w)\w*(, )?/g, "$1");

    await ada.press("Right", /^A1, /);
    await ada.press("Up", /^Edge\. A1, /);
    await ada.press("Return", /^Lifted, /);
    await ada.press("v", /^Vertical\. A1, (free|the ship would)/);
    await ada.press("Escape", /^Cancelled/);
    await ada.press("Escape", /^Ready!/);
    const { input: fleet } = await ada.press("r", /^Your fleet, carrier/);
    await ada.press("Return", /^Your fleet is ready/);
    await ada.press("t", /^Waiting for an opponent\.$/);

    const tom = stage.terminal("join", `127.0.0.1:${server.port}/${code}`);
    const targets = await tom.placeFleet();
    const [, turn] = await ada.hears(/The battle begins! (Your|Tom's) turn/);
    if (turn !== "Your") {
      const water = [..."ABCDEFGHIJ"]
        .flatMap((column) => [`${column}1`, `${column}2`])
        .find((cell) => !cellsOfFleet(fleet).includes(cell));
      tom.type(water);
      await ada.hears(new RegExp(`^${water} miss\\. Your turn`));
    }
    await ada.heardSinceTheKey(/^Tom's waters/);
    await ada.hears(/^A1, untried/);
    assert.doesNotMatch(ada.sinceTheKey(), /Browse mode/);

    await ada.press("s", /^Your message/);
    await ada.press("h", /^h$/);
    await ada.press("Return", /^Sailor says, h\. Your turn/);
    await ada.press("Escape", /^A1, untried/);
    tom.type("say good luck");
    await ada.hears(/^Tom says, good luck\. Your turn/);
    assert.doesNotMatch(ada.sinceTheKey(), /battle begins|Lifted/, "old news is not read again");

    let cursor = "A1";
    for (const [index, cell] of nearestFirst(targets).entries()) {
      if (index === 1) {
        await ada.press("i", /^Ships afloat, Sailor 5, Tom 5\. Hits scored, 1 to 0/);
      }
      await walk(ada, cursor, cell);
      await ada.press(
        "Return",
        new RegExp(`^${cell} (hit|sunk, \\w+)\\. (Your turn|You win!.* Press R for a rematch)`),
      );
      cursor = cell;
    }

    await ada.press("v", /^Next shot/);
    await ada.heardSinceTheKey(/Left and right go through every shot.*You win!/);
    const [, last] = await ada.press("Left", /^Shot (\d+) of \1\./);
    await ada.press("Left", new RegExp(`^Shot ${last - 1} of`));
    await ada.press("Escape", /^Tom's waters/);
    await ada.press("r", /^You offered Tom a rematch/);
    tom.type("rematch");
    await ada.heardSinceTheKey(/^Game 2 begins\. Score, Sailor 1, Tom 0/);
    await ada.heardSinceTheKey(/^Ready!/);
    await ada.press("question", /^How to play While placing/);
    await ada.press("Escape", /^Ready!/);
    await ada.press("Return", /Your fleet is ready/);
    await tom.placeFleet();
    const [, opener] = await ada.heardSinceTheKey(/The battle begins! (Your|Tom's) turn/);
    if (opener === "Your") {
      await ada.heardSinceTheKey(/^Tom's waters/);
    }
    await ada.press("x", /^Resign and lose this game/);
    await ada.hearsOut();
    await ada.press("Tab", /^Yes/);
    await ada.press("Return", /^You resigned\. Tom wins/);
    await ada.heardSinceTheKey(/^Focus mode/);
    await ada.press("r", /You offered Tom a rematch/);
  }));

/** An order that takes few keys, from A1. */
function nearestFirst(cells) {
  const route = ["A1"];
  const left = [...cells];
  while (left.length > 0) {
    left.sort((one, other) => distance(route.at(-1), one) - distance(route.at(-1), other));
    route.push(left.shift());
  }
  return route.slice(1);
}
