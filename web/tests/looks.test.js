// Every screen and dialog: no axe-core violation, nothing off the side, and a turn in one view.

import assert from "node:assert/strict";
import axe from "axe-core";
import { battle, begin, hit, miss } from "./support/games.js";
import { cellSelector } from "./support/player.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP, PHONE } from "./support/stage.js";
import { until } from "./support/waiting.js";

const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
const LONG_NICK = "W".repeat(32);

/** Takes `ada` through every screen and dialog, and calls `inspect` with the name of each. */
async function tour(stage, ada, rules, inspect) {
  const server = await stage.server();
  const bob = await stage.player("M".repeat(32));
  const dialog = async (name, open) => {
    await open();
    await ada.sees("dialog[open]");
    await inspect(name);
    await ada.keys("Escape");
  };
  await ada.open(`${server.url}K7MQ2X`);
  await ada.sees("#door-home.primary");
  await inspect("a wrong code");
  await ada.press("#door-home");
  await ada.press(".terminal summary");
  await inspect("home");
  await dialog("rules", () => ada.press("[data-opens=rules-dialog]"));
  await dialog("settings", () => ada.press("[data-opens=settings-dialog]"));
  await dialog("help", () => ada.press("[data-opens=help-dialog]").then(() => ada.press("#help-dialog summary")));

  await ada.invite(server.url, rules);
  await inspect("placing alone");
  await dialog("invitation", () => ada.fromMenu("#open-invitation"));
  const link = await bob.invite(server.url, rules);
  await ada.open(link);
  await ada.sees("#door-rules");
  await inspect("an invitation's page");
  await ada.press("#join");
  await ada.press("#near [data-look=ship]");
  await inspect("placing");
  await begin(ada, bob);
  await hit(ada, bob.fleet, bob.fleet.length - 1);
  await miss(ada, bob);
  await hit(bob, ada.fleet, 2);
  await inspect("their turn");
  await miss(bob, ada);
  await inspect("my turn");
  await dialog("chat", async () => {
    await ada.press("#open-chat");
    await ada.type("#chat-text", "W".repeat(80));
    await ada.keys("Enter");
    await ada.sees(".bubble");
  });
  await dialog("menu", () => ada.press("#open-menu"));
  await dialog("history", () => ada.fromMenu("[data-opens=log-dialog]"));
  await dialog("transfer", () => ada.fromMenu("#open-transfer"));
  await dialog("question", () => ada.fromMenu("#resign"));
  await hit(ada, bob.fleet);
  await ada.sees("#rematch");
  await inspect("won");
  await ada.press("#open-review");
  await ada.sees("[data-heat]");
  await inspect("review");
  await ada.press("#leave");
  await ada.sees("#games-list .small:not(:empty)");
  await inspect("home with games");
  await dialog("finished games", () => ada.press("#open-records"));

  await ada.page.evaluate(() => localStorage.clear());
  await ada.page.goto(server.url);
  await ada.open(link);
  await ada.sees("#watch");
  await inspect("a full game");
  await ada.press("#watch");
  await ada.sees("#game");
  await inspect("watching");
}

async function violations({ page }, options) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.evaluate(axe.source);
  }
  return page.evaluate(async (options) => {
    const { violations } = await window.axe.run({ ...options, preload: false, resultTypes: ["violations"] });
    return violations.map(({ id, nodes: [first] }) => `${id} at ${first.target}: ${first.failureSummary}`);
  }, options);
}

for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  scenario(`axe-core finds nothing on a ${name}, light or dark`, async (stage) => {
    const ada = await stage.player("Ada", device);
    const found = [];
    await tour(stage, ada, { size: 8, lengths: "3, 2" }, async (screen) => {
      const inLight = await violations(ada, { runOnly: TAGS });
      await ada.page.emulateMedia({ colorScheme: "dark" });
      // Only colours differ in the dark.
      const inDark = await violations(ada, {
        runOnly: ["cat.color"],
        rules: { "color-contrast-enhanced": { enabled: false } },
      });
      await ada.page.emulateMedia({ colorScheme: "light" });
      found.push(
        ...inLight.map((fault) => `${screen}: ${fault}`),
        ...inDark.map((fault) => `${screen}, dark: ${fault}`),
      );
    });
    assert.deepEqual(found, []);
  });
}

/** Runs in the page. */
function measure() {
  const root = document.documentElement;
  const scrollers = [root, ...document.querySelectorAll("dialog[open], #news, #briefing, .scroller")];
  const tooWide = scrollers.filter((box) => box.scrollWidth > box.clientWidth);
  const cell = document.querySelector(`#${document.querySelector("#game").dataset.large} .cell`);
  return {
    tooWide: tooWide.map((box) => box.id || box.tagName),
    extraHeight: root.scrollHeight - root.clientHeight,
    cellSide: Math.min(cell?.getBoundingClientRect().width, cell?.getBoundingClientRect().height),
  };
}

scenario("12 by 12, in French, with the longest nicks, fits small screens and 200% zoom", async (stage) => {
  const ada = await stage.player(LONG_NICK, { viewport: PHONE.viewport, hasTouch: true, locale: "fr" });
  // A zoom of 200% is a viewport of half the size.
  const sizes = { narrow: [320, 568], upright: [360, 640], sideways: [640, 360], zoomed: [720, 450] };
  const found = [];
  await tour(stage, ada, { size: 12, lengths: "2, 1", "time-limit": 120_000 }, async (screen) => {
    const isTurn = screen.endsWith("turn");
    for (const [name, [width, height]] of Object.entries(sizes)) {
      await ada.page.setViewportSize({ width, height });
      const { tooWide, extraHeight, cellSide } = await ada.page.evaluate(measure);
      if (tooWide.length > 0) {
        found.push(`${screen}, ${name}: ${tooWide} scrolls sideways`);
      }
      if (isTurn && name !== "narrow" && extraHeight > 0) {
        found.push(`${screen}, ${name}: ${extraHeight} px too tall`);
      }
      if ((isTurn || screen.startsWith("placing")) && !(cellSide >= 24)) {
        found.push(`${screen}, ${name}: cells of ${cellSide} px`);
      }
    }
    await ada.page.setViewportSize(PHONE.viewport);
  });
  assert.deepEqual(found, []);
});

scenario("shots and a win move, unless motion is reduced", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  await ada.page.evaluate(() => {
    window.moved = [];
    addEventListener("animationstart", (event) => window.moved.push(event.animationName));
    addEventListener("transitionstart", (event) => window.moved.push(event.propertyName));
  });
  const moved = () => ada.page.evaluate(() => new Promise(requestAnimationFrame).then(() => window.moved));
  await hit(ada, bob.fleet, 4);
  await ada.press(cellSelector("far", bob.fleet[4]));
  assert.deepEqual(await moved(), []);

  await ada.page.emulateMedia({ reducedMotion: "no-preference" });
  await ada.press(cellSelector("far", bob.fleet[4]));
  await ada.reads("#banner", "You win!");
  await until("a celebration", async () => (await moved()).includes("flutter"));
  await ada.press("#open-review");
  await ada.sees("[data-heat]");
  assert.equal(await ada.page.isVisible("#party"), false, "the celebration does not cover the review");
});
