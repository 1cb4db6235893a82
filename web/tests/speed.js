// Measures the page in Chromium, and fails if a median misses its target.
//
//     npm run bench -- ../target/release/battleship-server

import { resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { begin, hit, miss, openWater } from "./support/games.js";
import { cellSelector } from "./support/player.js";
import { cellsOfFleet } from "./support/programs.js";
import { launchChromium, PHONE, Stage } from "./support/stage.js";
import { until } from "./support/waiting.js";
import { bytesToFirstShot, MOST_BYTES } from "./support/weight.js";

const LOADS = 7;
const SHOTS = 21;
const FINGER_DOWN_MS = 60;
const SLOW_LINK = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };

async function slowProcessor({ page }) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return session;
}

/** Runs in the page. A task that is queued from an animation frame runs after that frame is painted. */
function installStopwatch() {
  window.paintedOnce = (selector) =>
    new Promise((resolve) => {
      const check = () => (document.querySelector(selector) ? setTimeout(stop) : requestAnimationFrame(check));
      const stop = () => resolve(performance.now());
      requestAnimationFrame(check);
    });
}

async function linkToJoin(stage, link) {
  const guest = await stage.player("Bob", { ...PHONE, reducedMotion: "no-preference" });
  const session = await slowProcessor(guest);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", SLOW_LINK);
  await guest.page.addInitScript(`(${installStopwatch})(); window.joinIsUsable = paintedOnce("#join:enabled")`);
  await guest.page.goto(link);
  return guest.page.evaluate(() => window.joinIsUsable);
}

/** Playwright's own tap lifts as it lands, and runs its checks in the slowed page while it is timed. */
async function tap(session, { x, y, width, height }) {
  const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await delay(FINGER_DOWN_MS);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** A real opponent has a device of their own, so their page must not take the timed one's cores. */
function setDrawn({ page }, isDrawn) {
  return page.evaluate(
    (display) => document.documentElement.style.setProperty("display", display),
    isDrawn ? "" : "none",
  );
}

/** From the finger's lifting to the painted mark, with every animation on. */
async function tapsToResults(stage, server) {
  const ada = await stage.player("Ada", { ...PHONE, reducedMotion: "no-preference" });
  const bob = await stage.player("Bob");
  await bob.join(await ada.invite(server.url));
  await begin(ada, bob);
  const session = await slowProcessor(ada);
  await ada.page.evaluate(installStopwatch);
  const times = [];
  while (times.length < SHOTS) {
    const cell = cellSelector("far", await openWater(ada, bob));
    await until("the last splash to end", async () => (await ada.page.locator(".burst").count()) === 0);
    await ada.press(cell);
    const box = await ada.page.locator(cell).boundingBox();
    await ada.page.evaluate((result) => {
      window.elapsed = new Promise((resolve) => {
        const time = async (tap) => resolve((await window.paintedOnce(result)) - tap.timeStamp);
        addEventListener("pointerup", time, { once: true });
      });
    }, `${cell}[data-look=miss]`);
    await setDrawn(bob, false);
    await tap(session, box);
    times.push(await ada.page.evaluate(() => window.elapsed));
    await setDrawn(bob, true);
    await miss(bob, ada);
  }
  return times;
}

/** Runs in the page. It gives the time between frames, from the next finger's lifting until the ship has gone. */
function timeSinking() {
  window.frameTimes = new Promise((resolve) => {
    const times = [];
    let hasBegun = false;
    const note = (last) => (now) => {
      const isSinking = Boolean(document.querySelector(".sinking"));
      hasBegun ||= isSinking;
      times.push(now - last);
      return hasBegun && !isSinking ? resolve(times) : requestAnimationFrame(note(now));
    };
    addEventListener("pointerup", () => requestAnimationFrame((now) => requestAnimationFrame(note(now))), {
      once: true,
    });
  });
}

/** For each ship of a fleet but the last: the time that 95% of its sinking's frames stay within. */
async function sinkings(stage, server) {
  const ada = await stage.player("Ada", { ...PHONE, reducedMotion: "no-preference" });
  const bob = await stage.player("Bob");
  await bob.join(await ada.invite(server.url));
  await begin(ada, bob);
  await setDrawn(bob, false);
  const session = await slowProcessor(ada);
  const percentiles = [];
  for (const ship of (await shipsOf(bob)).slice(0, -1)) {
    await hit(ada, ship, ship.length - 1);
    const cell = cellSelector("far", ship.at(-1));
    await ada.press(cell);
    await until("the last blast to end", async () => (await ada.page.locator(".burst").count()) === 0);
    const box = await ada.page.locator(cell).boundingBox();
    await ada.page.evaluate(timeSinking);
    await tap(session, box);
    const times = (await ada.page.evaluate(() => window.frameTimes)).sort((one, other) => one - other);
    percentiles.push(times[Math.floor(times.length * 0.95)]);
  }
  return percentiles;
}

/** The cells of each of a player's own ships. */
async function shipsOf({ page }) {
  const labels = await page.locator("#near-fleet li").allTextContents();
  return labels.map(cellsOfFleet);
}

function report(figure, unit, samples, target) {
  const sorted = samples.map(Math.round).sort((one, other) => one - other);
  const median = sorted[Math.floor(sorted.length / 2)];
  const isMissed = target !== undefined && median >= target;
  const verdict = target === undefined ? "" : `; must be under ${target}${isMissed ? ": MISSED" : ""}`;
  console.log(`${figure}: ${median} ${unit} (${sorted[0]} to ${sorted.at(-1)}, ${sorted.length} runs)${verdict}`);
  if (isMissed) {
    process.exitCode = 1;
  }
}

async function measure(stage, binary) {
  const server = await stage.server([], { binary });
  // Each measure closes its pages, since a slowed one keeps most of a core busy even while it is idle.
  const alone = (script) => new Stage(stage.browser).run(script);
  const weights = [];
  for (const locale of ["en", "fr", "it"]) {
    weights.push(await alone((own) => bytesToFirstShot(own, server, locale)));
  }
  const received = weights.map(({ down }) => down);
  const sent = weights.map(({ up }) => up);
  report("Received from the link to the first shot, in each language", "bytes", received, MOST_BYTES);
  report("Sent meanwhile", "bytes", sent);

  const link = await alone(async (own) => (await own.player("Ada")).invite(server.url));
  const loads = [];
  while (loads.length < LOADS) {
    loads.push(await alone((own) => linkToJoin(own, link)));
  }
  report("Link to a usable Join button, 1.6 Mbit/s, 150 ms, CPU slowed 4 times", "ms", loads, 1_500);
  const taps = await alone((own) => tapsToResults(own, server));
  report("Tap to painted result, loopback, CPU slowed 4 times", "ms", taps, 100);
  const frames = await alone((own) => sinkings(own, server));
  report("95th percentile of a sinking's frames, CPU slowed 4 times", "ms", frames, 33);
}

const [, , path] = process.argv;
if (!path) {
  console.error("Usage: npm run bench -- PATH_TO_SERVER_BINARY");
  process.exit(2);
}
const browser = await launchChromium();
try {
  await new Stage(browser).run((stage) => measure(stage, resolve(process.env.INIT_CWD ?? "", path)));
} finally {
  await browser.close();
}
