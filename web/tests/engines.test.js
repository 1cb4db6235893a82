// One whole game in each of the other engines, against a terminal.
// BATTLESHIP_TEST_SCREENSHOTS names a folder for pictures of them.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startFirefox, startWebKit } from "./support/drivers.js";
import { cellSelector } from "./support/player.js";
import { Stage } from "./support/stage.js";
import { until } from "./support/waiting.js";

const ENTER = "\uE007";

/** A person with a mouse and a keyboard. */
class Visitor {
  constructor(driver) {
    this.driver = driver;
  }

  evaluate(inPage, ...args) {
    return this.driver.execute(`return (${inPage})(...arguments)`, args);
  }

  /** WebDriver does not pass on the console, so the page notes its own faults from here on. */
  async open(url) {
    await this.driver.navigate(url);
    await this.evaluate(() => {
      const note = (fault) => document.body.setAttribute("data-fault", fault);
      addEventListener("error", (event) => note(event.message));
      addEventListener("unhandledrejection", (event) => note(event.reason));
      addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
    });
  }

  async assertNoFault() {
    assert.equal(await this.evaluate(() => document.body.getAttribute("data-fault")), null);
    const hosts = await this.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => new URL(name).hostname),
    );
    assert.deepEqual(
      [...new Set(hosts)].filter((host) => host !== this.driver.host),
      [],
    );
  }

  /** Waits until an element is on show, and gives its centre. One to press must have come to rest, or a click misses. */
  find(selector, isToPress = false) {
    const centre = async (selector, isToPress) => {
      const element = document.querySelector(selector);
      // A grid gets its size just before it is first painted.
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      element?.scrollIntoView({ block: "nearest" });
      const box = element?.getBoundingClientRect();
      const isArriving = ({ effect, playState }) =>
        playState === "running" && effect.target.contains(element) && effect.getTiming().iterations < Infinity;
      const takesPress = () =>
        getComputedStyle(element).pointerEvents !== "none" && !document.getAnimations().some(isArriving);
      const isLive = box?.width && (!isToPress || takesPress());
      return isLive ? { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) } : null;
    };
    return until(selector, () => this.evaluate(centre, selector, isToPress));
  }

  async click(selector) {
    const move = { type: "pointerMove", ...(await this.find(selector, true)) };
    const actions = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    await this.driver.perform([{ type: "pointer", id: "mouse", actions }]);
  }

  async type(text) {
    const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    await this.driver.perform([{ type: "key", id: "keyboard", actions }]);
  }

  cells(selector) {
    const names = (selector) => [...document.querySelectorAll(selector)].map((cell) => cell.ariaLabel.split(",")[0]);
    return this.evaluate(names, selector);
  }

  async photograph(name) {
    const folder = process.env.BATTLESHIP_TEST_SCREENSHOTS;
    if (folder) {
      writeFileSync(join(folder, `${name}.png`), await this.driver.screenshot(), "base64");
    }
  }
}

async function playWholeGame(stage, engine, start) {
  const server = await stage.server();
  const tom = stage.terminal("create", `--server=127.0.0.1:${server.port}`);
  const [, code] = await tom.says(/127\.0\.0\.1:\d+\/(\w{6})/);
  const fleet = await tom.placeFleet();
  const ada = new Visitor(await start(stage));
  const link = `http://${ada.driver.host}:${server.port}/${code}`;
  await ada.open(link);
  await ada.find("#door-rules:not(:empty)");
  await ada.photograph(`${engine}-door`);
  await ada.click("#door-name");
  await ada.type(`ada${ENTER}`);
  await tom.says(/ada has joined/);
  await ada.click("#rotate");
  await ada.find(".ship.chosen");
  await ada.photograph(`${engine}-placing`);
  await ada.click("#ready");
  await ada.find("[data-scene=battle]");
  if ((await ada.cells("[data-target=near] #near .cell")).length > 0) {
    await tom.says(/Your turn\./);
    tom.type((await ada.cells("#near [data-look=water]"))[0]);
  }

  for (const [index, cell] of fleet.entries()) {
    await ada.click(`[data-target=far] ${cellSelector("far", cell)}`);
    await ada.find(`${cellSelector("far", cell)}:is([data-look=hit], [data-look=sunk])`);
    if (index === 10) {
      await ada.photograph(`${engine}-battle`);
      await ada.assertNoFault();
      await ada.open(link);
    }
  }
  await ada.find("[data-mood=won]");
  await tom.says(/ada wins\./);
  await ada.click("#open-review");
  await ada.click("#review [data-step=back]");
  await ada.find("[data-heat]");
  await ada.photograph(`${engine}-review`);
  await ada.assertNoFault();
}

for (const [engine, start] of Object.entries({ Firefox: startFirefox, WebKitGTK: startWebKit })) {
  test(`a whole game in ${engine}, with a reload`, { timeout: 300_000 }, () =>
    new Stage().run((stage) => playWholeGame(stage, engine, start)),
  );
}
