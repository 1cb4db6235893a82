// What a battle offers besides shots, and what comes after it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { battle, begin, hit, miss, openWater, SHORT } from "./support/games.js";
import { cellSelector } from "./support/player.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP } from "./support/stage.js";
import { until } from "./support/waiting.js";

scenario("chat goes both ways, and markup in it or in a nick stays text", async (stage) => {
  const nick = "<img src=x>{cell}$&";
  const line = '<script>alert(1)</script> <a href="//x.test">{other}</a>';
  const ada = await stage.player(nick);
  const bob = await stage.player("Bob", DESKTOP);
  const link = await ada.invite((await stage.server()).url, SHORT);
  await bob.open(link);
  await bob.reads("#door-title", nick);
  await bob.join(link);
  await begin(ada, bob);
  await bob.reads("#far-caption", nick);

  await ada.press("#open-chat");
  await ada.type("#chat-text", line);
  await ada.keys("Enter");
  await bob.reads("#said", line);
  await bob.type("#panel .chat-form input", "xmt, says Bob");
  await bob.keys("Enter");
  await ada.reads("#bubbles", "xmt, says Bob");
  await ada.hears(/Bob says/);
  await ada.keys("Escape");
  await hit(ada, bob.fleet);
  await bob.press("#leave");
  await bob.press("#open-records");
  await bob.reads("#records-list", `Lost against ${nick}`);
  for (const { page } of [ada, bob]) {
    assert.equal(await page.locator("body img, body script, body a[href*='x.test']").count(), 0);
  }
});

scenario("resigning asks first, and a rematch keeps the score", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  await ada.fromMenu("#resign");
  await ada.reads("#question", "Resign and lose this game?");
  await ada.keys("Enter");
  await hit(ada, bob.fleet, 1);
  await ada.fromMenu("#resign");
  await ada.press("#yes");
  await bob.reads("#banner", "You win!");
  await ada.reads(".facts", /Ada 0, Bob 1|Bob 1, Ada 0/);

  await ada.press("#rematch");
  await bob.hears(/Ada wants a rematch/);
  await bob.press("#rematch");
  await begin(ada, bob);
  assert.deepEqual(await ada.cells("far", "hit", "sunk"), []);
  await hit(ada, bob.fleet);
  await bob.reads(".facts", /Ada 1, Bob 1|Bob 1, Ada 1/);
});

scenario("claiming asks first, and the question goes away if the opponent returns", async (stage) => {
  const { ada, bob, link } = await battle(stage, (await stage.server(["--claim-after=1s"])).url);
  await miss(ada, bob);
  await ada.press("#open-menu");
  await ada.sees("#resign");
  await ada.seesNo("#claim");
  await bob.press("#leave");
  await ada.press("#menu-dialog #claim");
  await ada.reads("#question", "take the win");
  await bob.open(link);
  await ada.seesNo("#question");

  await bob.press("#leave");
  await ada.fromMenu("#claim", "#yes");
  await ada.reads("#banner", "You win!");
});

scenario("a spectator sees the shots and no ship afloat, and cannot play", async (stage) => {
  const { ada, bob, link } = await battle(stage, (await stage.server()).url);
  const cy = await stage.player("Cy", DESKTOP);
  await cy.open(link);
  await cy.press("#watch");
  await ada.reads(".facts", "1 spectator");
  await hit(ada, bob.fleet, 1);
  await cy.seesShot("far", bob.fleet[0]);
  await cy.page.reload();
  await cy.seesShot("far", bob.fleet[0]);
  assert.equal(await cy.page.locator("#game .ship, [data-look=ship]").count(), 0);
  await cy.seesNo("#open-chat");
  await cy.pullTrigger(await openWater(ada, bob));
  await hit(ada, bob.fleet);
  await cy.reads("#banner", "Ada wins.");
  assert.deepEqual(await bob.cells("near", "miss"), []);
});

scenario("the review has a heat map, and the downloaded record opens in the terminal", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  await hit(ada, bob.fleet);
  await ada.press("#open-review");
  await ada.reads("#said", "Ada: accuracy 100%");
  await ada.press("#key-shots button");
  await ada.reads("#banner", /Shot \d of [56]/);
  await ada.page.fill("#review-step", "2");
  await ada.reads("#banner", /Shot 2 of [56]/);
  await ada.sees("[data-heat='9']");
  await ada.sees(".best");
  await ada.press("[data-step=forward]");
  await ada.reads("#banner", "Shot 3 of");
  await ada.reads("#said", /Its chance was \d+%/);
  await ada.press("[data-step=summary]");
  await ada.reads("#said", "Ada: accuracy 100%");
  await ada.press("#close-review");
  await ada.reads("#banner", "You win!");
  await ada.seesNo("[data-heat]");

  const [download] = await Promise.all([ada.page.waitForEvent("download"), ada.press(".download")]);
  const file = join(stage.folder(), download.suggestedFilename());
  await download.saveAs(file);
  const replay = stage.terminal("replay", file);
  replay.type("info");
  await replay.says(/Ada: accuracy 100%, with 5 hits/);
});

scenario("the title shows the turn, grids and cells are named, and news leaves the focus alone", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  assert.match(await ada.page.title(), /^▶ Your turn/);
  assert.match(await bob.page.title(), /^Ada's turn/);
  for (const name of ["Ada", "Bob"]) {
    assert.equal(await bob.page.getByRole("grid", { name }).count(), 1);
  }
  await bob.walkTo("far", "C3");
  const cell = await miss(ada, bob);
  await bob.hears(new RegExp(`${cell} miss. Your turn`));
  assert.match(await bob.page.title(), /^▶ Your turn/);
  assert.match(await bob.page.evaluate(() => document.activeElement.ariaLabel), /^C3, /);
  assert.equal(await bob.cell("near", cell).getAttribute("aria-label"), `${cell}, miss`);
  await bob.keys("i");
  await bob.hears(/Bob has sunk 0 enemy ships/);
  await bob.keys("t");
  await bob.reads("#said > :first-child", /^Your turn/);
  await bob.keys("b", "7");
  assert.match(await bob.page.evaluate(() => document.activeElement.ariaLabel), /^B7, /);
});

scenario("a first tap only aims, and a shaded cell takes no shot by a double click or tap", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url, { size: 8, lengths: "1, 1, 1" });
  await ada.press(cellSelector("far", bob.fleet[1]));
  await ada.reads("#fire", `Fire! ${bob.fleet[1]}`);
  await ada.fire(bob.fleet[0]);
  assert.deepEqual(await ada.cells("far", "sunk"), [bob.fleet[0]]);
  await ada.pullTrigger((await ada.cells("far", "ruled-out"))[0]);
  await ada.reads("#said", "No ship can be at");
  await miss(ada, bob);

  await bob.fire(ada.fleet[0]);
  const [shaded] = await bob.cells("far", "ruled-out");
  await bob.cell("far", shaded).dblclick();
  await bob.reads("#said", `No ship can be at ${shaded}`);
  await bob.fire(ada.fleet[1]);
  assert.ok((await bob.cells("far", "ruled-out")).includes(shaded));

  await bob.pullTrigger(shaded);
  await bob.reads("#said > :first-child", `No ship can be at ${shaded}`);
  // Time itself is the condition here: a second try that comes sooner counts as a slip.
  await bob.page.waitForTimeout(800);
  await bob.fire(shaded);
});

scenario("the clock counts down for both players, and starts again with each shot", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url, { ...SHORT, "time-limit": 120_000 });
  const secondsLeft = async (player) => {
    const [minutes, seconds] = (await player.page.innerText("#clock")).split(":").map(Number);
    return minutes * 60 + seconds;
  };
  await bob.reads("#clock", /^[12]:\d\d$/);
  await until("three seconds to pass", async () => (await secondsLeft(ada)) <= 117);
  await ada.page.reload();
  await ada.sees("#clock");
  assert.ok((await secondsLeft(ada)) <= 118, "a reload gives no time back");

  // Watched from inside the page, so that a busy machine cannot miss it.
  await ada.page.$eval("#clock", (clock) => {
    const note = () =>
      clock.classList.toggle("was-full", clock.matches(".was-full") || /2:00|1:59/.test(clock.textContent));
    new MutationObserver(note).observe(clock, { childList: true });
  });
  await hit(ada, bob.fleet, 1);
  await ada.sees("#clock.was-full");
  await hit(ada, bob.fleet);
  await ada.seesNo("#clock");
});
