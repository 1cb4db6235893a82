// How a battle feels: aiming, a shot's flight, what comes in, and how it ends.

import assert from "node:assert/strict";
import { battle, begin, hit, miss, openWater, SHORT } from "./support/games.js";
import { cellSelector } from "./support/player.js";
import { scenario } from "./support/scenario.js";
import { PHONE } from "./support/stage.js";
import { until } from "./support/waiting.js";

scenario("aiming shows a Fire button, and a setting makes one tap fire", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  assert.equal(await ada.page.isVisible("#fire"), false);
  for (const cell of bob.fleet) {
    await ada.press(cellSelector("far", cell));
    await ada.reads("#fire", `Fire! ${cell}`);
  }
  await ada.press("#fire");
  await ada.seesShot("far", bob.fleet[4]);
  await ada.seesNo("#fire");
  assert.equal((await ada.cells("far", "hit", "sunk", "miss")).length, 1);

  await ada.changeSettings({ oneTap: true });
  await ada.press(cellSelector("far", bob.fleet[0]));
  await ada.seesShot("far", bob.fleet[0]);
});

scenario("an aim outlasts a lost link", async (stage) => {
  const relay = await stage.relay(await stage.server());
  const { ada, bob } = await battle(stage, relay.url);
  await ada.press(cellSelector("far", bob.fleet[0]));
  stage.expectOutage();
  relay.cut();
  await ada.hears(/Connected again/);
  await ada.press("#fire");
  await ada.seesShot("far", bob.fleet[0]);
});

scenario("a shell leaves before the server answers, and waits on its cell until it does", async (stage) => {
  const relay = await stage.relay(await stage.server());
  const { ada, bob } = await battle(stage, relay.url);
  stage.expectOutage();
  relay.goDown();
  await ada.pullTrigger(bob.fleet[0]);
  await ada.sees("#far .shell");
  relay.comeBack();
  await ada.seesShot("far", bob.fleet[0]);
  await ada.seesNo("#far .shell");
});

scenario(
  "an incoming shot is shown close up, a sinking plays, and the grid under the finger never moves",
  async (stage) => {
    const ada = await stage.player("Ada", { ...PHONE, reducedMotion: "no-preference" });
    const bob = await stage.player("Bob".repeat(10));
    await bob.join(await ada.invite((await stage.server()).url, SHORT));
    await begin(ada, bob);
    await ada.page.evaluate(() => {
      const box = (selector) => document.querySelector(selector).getBoundingClientRect();
      Object.assign(window, { places: new Set(), largestCell: 0, animations: new Set() });
      addEventListener("animationstart", (event) => window.animations.add(event.animationName));
      (function watch() {
        window.places.add(JSON.stringify(box("#far .cells")));
        window.largestCell = Math.max(window.largestCell, box("#near .cell").width / box("#far .cell").width);
        requestAnimationFrame(watch);
      })();
    });
    await hit(ada, bob.fleet, 4);
    await miss(ada, bob);
    await hit(bob, ada.fleet, 1);
    await until("a close-up", () => ada.page.evaluate(() => window.largestCell > 1));
    await miss(bob, ada);
    await bob.press("#leave");
    await ada.sees("#far-plate[data-state=away]");
    const hasPlayed = () => ["go-down", "blast", "shout"].every((name) => window.animations.has(name));
    await until("the animations", () => ada.page.evaluate(hasPlayed));
    assert.equal(await ada.page.evaluate(() => window.places.size), 1);
  },
);

scenario("a grid that is made large during its close-up is shown whole", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  await miss(ada, bob);
  const widths = ada.page.waitForFunction(() => {
    if (!document.querySelector("#near .sea[style]")) {
      return undefined;
    }
    document.querySelector("#near .enlarge").click();
    return ["#near .sea", "#near .board"].map((box) => document.querySelector(box).getBoundingClientRect().width);
  });
  await hit(bob, ada.fleet, 1);
  const [sea, board] = await (await widths).jsonValue();
  assert.ok(sea <= board, `${sea} px of sea on a board of ${board}`);
});

scenario("only the latest news shows, and one tap on it gives the history", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  const own = await miss(ada, bob);
  const theirs = await miss(bob, ada);
  await ada.reads("#said", new RegExp(`^Bob fires at ${theirs}: Miss\\.[^\\n]*$`));
  await ada.press("#said");
  await ada.reads("#log", new RegExp(`Bob fires at ${theirs}.*\\n${own}: Miss`, "s"));
});

scenario("a reaction takes one tap, and pops out beside its sender's face", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  await bob.press("#reactions button");
  await ada.reads("#far-plate .reaction", "👏");
  await ada.press("#open-chat");
  await ada.press("#chat-dialog [data-reacts]:last-child");
  await ada.seesNo("#chat-dialog");
  await bob.hears(/Ada says, 😱/);
});

scenario("a game ends on a card with both players' figures, which can be shared as emoji", async (stage) => {
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob");
  await ada.open((await stage.server()).url);
  await ada.type("#home-name", "Ada");
  await ada.press("#quick");
  await ada.reads("#rules-summary", "Quick rules, 6 by 6");
  await ada.press("#play-friend");
  await ada.press("#invitation-dialog > .primary");
  await bob.join(await ada.page.inputValue("#invitation .link"));
  await begin(ada, bob);
  assert.equal(bob.fleet.length, 7);
  await ada.fire(await openWater(ada, bob));
  await miss(bob, ada);
  await hit(ada, bob.fleet);

  const bobsShots = (await ada.cells("near", "miss")).length;
  await ada.reads(
    "#result",
    new RegExp(`You win!\\s+Ada\\s+Bob\\s+Shots\\s+8\\s+${bobsShots}\\s+On target\\s+88%\\s+0%\\s+Score: Ada 1, Bob 0`),
  );
  await bob.reads("#result-title", "Ada wins.");
  assert.equal(await bob.page.locator("#result .primary:visible").innerText(), "Rematch");
  await ada.press("#share-result");
  await ada.sees("#emoji");
  const [title, ...rows] = (await ada.page.inputValue("#emoji")).split("\n");
  assert.equal(title, "Battleship: Ada beat Bob. Ada's shots: 7 of 8 on target.");
  const squares = rows.flatMap((row, y) => [...row].map((square, x) => [square, `${"ABCDEF"[x]}${y + 1}`]));
  assert.equal(squares.length, 36);
  assert.deepEqual(
    squares.filter(([square]) => square === "🟥").map(([, cell]) => cell),
    bob.fleet,
  );
});

scenario("the review's slider moves the shots while the finger is still down", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  await hit(ada, bob.fleet);
  await bob.press("#open-review");
  await bob.sees("#key-shots button");
  const { x, y, width, height } = await bob.page.locator("#review-step").boundingBox();
  await bob.page.mouse.move(x + width - 8, y + height / 2);
  await bob.page.mouse.down();
  await bob.page.mouse.move(x + width / 2, y + height / 2, { steps: 20 });
  await bob.reads("#banner", /Shot [34] of/);
  await bob.page.mouse.move(x, y + height / 2, { steps: 20 });
  await bob.reads("#banner", "Shot 1 of");
  await bob.page.mouse.up();
  assert.equal(await bob.page.inputValue("#review-step"), "1");
});

scenario("a level is chosen by its picture, salvo by its sentence, and Italian asks for 8 to 12", async (stage) => {
  const { url } = await stage.server();
  const ada = await stage.player("Ada");
  await ada.open(url);
  await ada.page.getByRole("radio", { name: "hard" }).tap();
  await ada.press("#open-rules");
  await ada.page.getByRole("radio", { name: "Salvo: each turn, one shot for each ship" }).tap();
  await ada.press("#rules-form button");
  await ada.press("#play-computer");
  await ada.sees("#far-plate [href='#face-hard']");
  await ada.sees("#rules-list [href='#rule-salvo']");

  const ugo = await stage.player("Ugo", { ...PHONE, locale: "it" });
  await ugo.open(url);
  const sizes = await ugo.page.$$eval("#size option", (options) => options.map(({ value }) => value));
  assert.deepEqual(sizes, ["8", "9", "10", "11", "12"]);
  await ugo.press("#quick");
  await ugo.press("#play-computer");
  await ugo.sees("#ready");
  assert.equal(await ugo.page.locator("#near .cell").count(), 36);
});
