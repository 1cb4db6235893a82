// What the player meant is what happens, whatever their link, their finger or their clock does.

import assert from "node:assert/strict";
import { battle, begin, hit, SHORT } from "./support/games.js";
import { cellSelector } from "./support/player.js";
import { scenario } from "./support/scenario.js";
import { eventually, until } from "./support/waiting.js";

/** Ada, who is behind a relay, and Bob are about to place. */
async function relayed(stage, flags) {
  const server = await stage.server(flags);
  const relay = await stage.relay(server);
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob");
  await bob.join((await ada.invite(relay.url, SHORT)).replace(relay.url, server.url));
  await ada.seesNo("#invite");
  stage.expectOutage();
  return { ada, bob, relay };
}

async function say(player, ...lines) {
  await player.press("#open-chat");
  for (const line of lines) {
    await player.type("#chat-text", line);
    await player.keys("Enter");
  }
  await player.keys("Escape");
}

const chatOf = ({ page }) => page.$$eval("#bubbles .bubble > bdi", (lines) => lines.map((line) => line.textContent));

scenario(
  "with the link down, a shot and each line of chat wait, outlast a reload, and arrive in order",
  async (stage) => {
    const { ada, bob, relay } = await relayed(stage);
    await begin(ada, bob);
    relay.goDown((path) => path.includes("/ws?"));
    await ada.reads("#notice", "Reconnecting");
    await ada.pullTrigger(bob.fleet[0]);
    await say(ada, "one", "two", "two");
    assert.deepEqual(await chatOf(ada), ["one", "two", "two"]);
    await say(bob, "meanwhile");
    await ada.page.reload();
    relay.comeBack();
    await bob.seesShot("near", bob.fleet[0]);
    for (const player of [bob, ada]) {
      await eventually(async () => assert.deepEqual(await chatOf(player), ["meanwhile", "one", "two", "two"]));
    }
  },
);

scenario("a ship that is turned with the link down stays turned, and fights so", async (stage) => {
  const { ada, bob, relay } = await relayed(stage);
  const drawn = () =>
    ada.page.$eval("#near .ships > *", (hull) => `${hull.classList.contains("upright")} ${hull.style.cssText}`);
  const before = await drawn();
  relay.goDown();
  await ada.reads("#notice", "Reconnecting");
  await ada.page.clock.install();
  await ada.press("#rotate");
  await ada.page.clock.runFor(5000);
  const turned = await drawn();
  assert.notEqual(turned, before);
  await ada.press("#ready");
  await bob.ready();
  relay.comeBack();
  await until("the battle", () => ada.turn());
  assert.equal(await drawn(), turned);
});

scenario("a line that the server refuses goes back into its box, with the reason", async (stage) => {
  const { ada } = await relayed(stage, ["--chat-per-minute=1"]);
  await ada.press("#open-chat");
  for (const line of ["first", "second"]) {
    await ada.type("#chat-text", line);
    await ada.keys("Enter");
  }
  await ada.reads("#chat-error", "too much at once");
  assert.equal(await ada.page.inputValue("#chat-text"), "second");
  assert.deepEqual(await chatOf(ada), ["first"]);
});

scenario(
  "the fleet on the screen fights: after a shuffle that follows Ready, and when time runs out",
  async (stage) => {
    const ada = await stage.player("Ada");
    const bob = await stage.player("Bob");
    const link = await ada.invite((await stage.server()).url, { size: 8, lengths: "3" });
    await ada.ready();
    await until("another fleet", async () => {
      await ada.press("#shuffle");
      return String(await ada.cells("near", "ship")) !== String(ada.fleet);
    });
    await ada.page.reload();
    await ada.sees("#shuffle");
    const onShow = await ada.cells("near", "ship");
    await bob.join(link);
    await bob.ready();
    await until("the battle", () => ada.turn());
    assert.deepEqual(await ada.cells("near", "ship"), onShow);

    const tom = stage.terminal("create", "--server", `127.0.0.1:${new URL(link).port}`, "--fleet=3", "--clock=5");
    const [, code] = await tom.says(/:\d+\/(\w{6})/);
    await bob.join(new URL(code, link).href);
    const arranged = await bob.cells("near", "ship");
    await bob.reads("#said", "your fleet was placed for you");
    assert.deepEqual(await bob.cells("near", "ship", "hit"), arranged);
  },
);

scenario("a second tap after Ready or Rematch presses nothing else", async (stage) => {
  const { ada, bob } = await relayed(stage);
  /** The page's clock stands still in between, so the taps are close however slow the machine is. */
  const tapTwice = async (selector, between) => {
    await ada.page.locator(selector).tap({ trial: true });
    const box = await ada.page.locator(selector).boundingBox();
    const tap = () => ada.page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
    await ada.page.clock.pauseAt((await ada.page.evaluate(() => Date.now())) + 1000);
    await tap();
    await ada.seesNo(selector);
    await between?.();
    await ada.page.clock.runFor(180);
    await tap();
    await ada.page.clock.resume();
    // Its answer comes after that of anything that the tap sent.
    await ada.fromMenu("[data-opens=reports-dialog]", "[data-report=rules]");
    await ada.reads("#said p:first-child", "Grid 8 by 8");
  };
  await ada.page.clock.install();
  ada.fleet = await ada.cells("near", "ship");
  await tapTwice("#ready");
  assert.deepEqual(await ada.cells("near", "ship"), ada.fleet);

  await bob.ready();
  await until("the battle", () => ada.turn());
  await hit(...((await ada.turn()) === "mine" ? [ada, bob.fleet] : [bob, ada.fleet]));
  await bob.press("#rematch");
  await ada.reads(".facts", "Bob wants a rematch.");
  await tapTwice("#rematch", () => ada.sees("#ready"));
  await ada.sees("#ready");
});

scenario(
  "a review outlasts a cut, a reload and a held arrow, and Back and Forward leave and enter it",
  async (stage) => {
    const { ada, bob, relay } = await relayed(stage);
    await begin(ada, bob);
    await hit(ada, bob.fleet);
    await ada.press("#open-review");
    for (let steps = 0; steps < 3; steps++) {
      await ada.press("[data-step=back]");
    }
    // It opens after the last shot, and there is one more if Bob began.
    await ada.reads("#banner", /Shot (3 of 5|4 of 6)/);
    const banner = await ada.page.textContent("#banner-text");
    relay.goDown();
    await ada.reads("#notice", "Reconnecting");
    relay.comeBack();
    await ada.seesNo("#notice");
    await ada.page.reload();
    await ada.reads("#banner", banner);
    await ada.page.goBack();
    await ada.sees("#rematch");
    await ada.page.goForward();
    await ada.sees("#next-shot");

    let sockets = 0;
    ada.page.on("websocket", () => sockets++);
    await ada.page.evaluate(() => {
      for (let repeat = 0; repeat < 100; repeat++) {
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", repeat: true }));
      }
    });
    await ada.press("[data-step=summary]");
    await ada.reads("#said", "accuracy");
    assert.equal(sockets, 0);

    await ada.press("#leave");
    await ada.press("#open-records");
    await ada.press("#records-list button");
    await ada.sees("#next-shot");
    await ada.page.reload();
    await ada.sees("#next-shot");
    await ada.page.goBack();
    await ada.sees("#play-friend");
  },
);

scenario("chat that was read stays read, and mute reaches another tab", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  await say(bob, "ahoy");
  await ada.sees("#open-chat.unread");
  await ada.page.reload();
  await ada.press("#open-chat.unread");
  await ada.page.reload();
  await ada.sees(cellSelector("far", "A1"));
  assert.deepEqual(await chatOf(ada), ["ahoy"]);
  await ada.seesNo("#open-chat.unread");

  const other = await ada.newTab();
  await other.open(new URL("/", ada.page.url()).href);
  await other.changeSettings({ sound: false });
  await until("the mute", async () => (await ada.page.getAttribute(".mute", "aria-pressed")) === "true");
});

scenario("the countdown takes no notice of a jump in the device's date", async (stage) => {
  const { ada } = await battle(stage, (await stage.server()).url, { ...SHORT, "time-limit": 3_600_000 });
  await ada.page.evaluate(() => {
    const now = Date.now;
    Date.now = () => now() + 86_400_000;
  });
  const first = await until("minutes", async () => (await ada.page.textContent("#clock")).match(/^59:.*/)?.[0]);
  await ada.reads("#clock", new RegExp(`^(?!${first})5\\d:`));
});
