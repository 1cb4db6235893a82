// Every screen and dialog: no axe-core violation, nothing off the side, and a turn in one view.

import assert from "node:assert/strict";
import axe from "axe-core";
import { battle, hit, SHORT } from "./support/games.js";
import { cellSelector } from "./support/player.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP, PHONE } from "./support/stage.js";
import { tour } from "./support/tour.js";
import { until } from "./support/waiting.js";

const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
const LONG_NICK = "W".repeat(32);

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
    await tour(stage, ada, { rules: SHORT }, async (screen) => {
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

/** Runs in the page, once it has been fitted to its size. */
async function measure() {
  for (let frame = 0; frame < 3; frame++) {
    await new Promise(requestAnimationFrame);
  }
  const root = document.documentElement;
  const name = (box) => box.id || box.className || box.tagName;
  const scrollers = [root, ...document.querySelectorAll("dialog[open], #news, #briefing, .scroller")];
  const front = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const texts =
    "h1, h2, legend, th, .note, .facts, #clock, #rules-list li, button:not(.round, .enlarge), select, label";
  const shown = [...front.querySelectorAll(texts)].filter((box) => box.getClientRects().length > 0);
  const isCut = (box) => {
    const { left, right } = box.getBoundingClientRect();
    const spills = box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 0.35 * fontSize(box);
    return left < 0 || right > root.clientWidth + 0.5 || spills || hidesItsChoice(box) || isOneLetterWide(box);
  };
  const fontSize = (box) => Number.parseFloat(getComputedStyle(box).fontSize);
  const isOneLetterWide = (box) => box.textContent.trim().length > 5 && box.clientWidth < 2.2 * fontSize(box);
  const hidesItsChoice = (box) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = getComputedStyle(box).font;
    return box.matches("select") && pen.measureText(box.selectedOptions[0].text).width > box.clientWidth - 20;
  };
  const cell = document.querySelector(`#${document.querySelector("#game").dataset.large} .cell`);
  const ready = document.querySelector("#ready").getBoundingClientRect();
  return {
    tooWide: scrollers.filter((box) => box.scrollWidth > box.clientWidth).map(name),
    cut: shown.filter(isCut).map((box) => `${name(box)} "${box.textContent.trim().slice(0, 20)}"`),
    isReadyInSight: ready.height === 0 || ready.bottom + scrollY <= root.clientHeight,
    extraHeight: root.scrollHeight - root.clientHeight,
    cellSide: Math.min(cell?.getBoundingClientRect().width, cell?.getBoundingClientRect().height),
  };
}

/** A zoom of 200% is a viewport of half the size. On a `whole` one, a turn must need no scrolling, nor must Ready. */
const SCREENS = [
  { name: "narrow", width: 320, height: 568, cells: true, ready: true },
  { name: "upright", width: 360, height: 640, cells: true, whole: true },
  { name: "tall", width: 390, height: 844, cells: true, whole: true },
  { name: "sideways", width: 640, height: 360, cells: true, whole: true },
  { name: "zoomed desktop", width: 720, height: 450, cells: true, whole: true },
  { name: "zoomed phone", width: 195, height: 422 },
  { name: "24 px letters", width: 360, height: 640, letters: 24, cells: true },
  { name: "32 px letters", width: 360, height: 640, letters: 32, cells: true },
];

for (const locale of ["fr", "it"]) {
  scenario(`in ${locale}, 12 by 12 with the longest nicks and a clock, nothing is cut on any screen`, async (stage) => {
    const ada = await stage.player(LONG_NICK, { viewport: PHONE.viewport, hasTouch: true, locale });
    const show = async ({ width, height, letters = 16 }) => {
      await ada.page.evaluate((px) => document.documentElement.style.setProperty("font-size", px), `${letters}px`);
      await ada.page.setViewportSize({ width, height });
    };
    const found = [];
    await tour(stage, ada, { rules: { size: 12, lengths: "2, 1", "time-limit": 300_000 } }, async (screen) => {
      const isTurn = screen.endsWith("turn");
      for (const device of SCREENS) {
        await show(device);
        const { tooWide, cut, extraHeight, cellSide, isReadyInSight } = await ada.page.evaluate(measure);
        const faults = [
          tooWide.length > 0 && `${tooWide} scrolls sideways`,
          cut.length > 0 && `${cut} is cut`,
          (device.whole || device.ready) && !isReadyInSight && "Ready is out of sight",
          isTurn && device.whole && extraHeight > 0 && `${extraHeight} px too tall`,
          (isTurn || screen.startsWith("placing")) && device.cells && !(cellSide >= 24) && `cells of ${cellSide} px`,
        ];
        found.push(...faults.filter(Boolean).map((fault) => `${screen}, ${device.name}: ${fault}`));
      }
      await show(PHONE.viewport);
    });
    assert.deepEqual(found, []);
  });
}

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
  await ada.sees("#key-shots");
  assert.equal(await ada.page.isVisible("#party"), false, "the celebration does not cover the review");
});
