// Games that last for days, and the results that outlast them.

import assert from "node:assert/strict";
import { battle, codeOf, hit, miss, SHORT } from "./support/games.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP } from "./support/stage.js";

scenario("the list puts the player's moves first, and placing shows its clock", async (stage) => {
  const { url } = await stage.server();
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob", DESKTOP);
  const owed = await ada.invite(url, { ...SHORT, "time-limit": 86_400_000 });
  await bob.join(owed);
  await ada.hears(/Bob has joined\. Time left to place, (2 days|1 day 23 hours)/);
  await bob.reads("#clock", /^(2d 0h|1d 23h)$/);

  await ada.invite(url);
  await ada.press("#leave");
  await ada.reads("#games-list li:first-child", `Place your fleet. 47 hours left. · ${codeOf(owed)}`);
  await ada.reads("#games-list li:last-child", "No opponent yet");
});

scenario("a closed tab is told only what happened meanwhile", async (stage) => {
  const { ada, bob, link } = await battle(stage, (await stage.server()).url);
  const say = async (text) => {
    await bob.type(".chat-form input:visible", text);
    await bob.keys("Enter");
    await bob.hears(new RegExp(text));
  };
  await say("before");
  await miss(ada, bob);
  const later = await ada.newTab();
  await ada.page.close();
  await say("meanwhile");
  await hit(bob, ada.fleet, 1);
  await later.open(link);
  await later.reads("#said", `Back in your game against Bob. Bob says: "meanwhile" Bob fires at ${ada.fleet[0]}`);
});

scenario("a game counts once, says what it changed, and outlasts its record", async (stage) => {
  const { ada, bob, link } = await battle(stage, (await stage.server()).url);
  await hit(ada, bob.fleet);
  await ada.reads("#said", "You now lead 1 to 0 against Bob.");
  await bob.reads("#said", "Ada now leads 1 to 0.");

  const dropRecords = () =>
    ada.page.evaluate(() => {
      for (const key of Object.keys(localStorage).filter((key) => key.includes(":record:"))) {
        localStorage.removeItem(key);
      }
    });
  await dropRecords();
  await ada.open(link);
  await ada.reads("#banner", "You win!");
  await dropRecords();
  await ada.press("#leave");
  await ada.press("#open-records");
  await ada.reads("#tally", /In all: 1 win, 0 losses\..*Quickest win: 5 shots.*Against Bob: 1 win, 0 losses\./s);
  assert.equal(await ada.page.locator("#records-list li").count(), 0);
});
