// A person at one tab. They act by touch, by mouse or by keyboard alone, and know only what the page shows.

import assert from "node:assert/strict";
import { eventually, until } from "./waiting.js";

export const columnOf = (cell) => cell.charCodeAt(0) - 65;
export const rowOf = (cell) => Number(cell.slice(1)) - 1;

export class Player {
  /** @param {"touch" | "mouse" | "keyboard"} hand */
  constructor(page, nick, hand) {
    this.page = page;
    this.nick = nick;
    this.hand = hand;
  }

  /** Another tab of the same browser. */
  async newTab(nick = this.nick) {
    return new Player(await this.page.context().newPage(), nick, this.hand);
  }

  /** Loads an address, and waits until its scripts have put a screen there. */
  async open(url) {
    try {
      await this.page.goto(url);
    } catch (fault) {
      // On a very busy machine, Chromium now and then abandons a navigation before any page has come.
      assert.match(fault.message, /net::ERR_ABORTED/);
      await this.page.goto(url);
    }
    await this.sees("#join-code:enabled, #join:enabled, #watch, #door-home.primary, #game, #hall");
  }

  async sees(selector) {
    await this.page.locator(selector).filter({ visible: true }).first().waitFor();
  }

  async seesNo(selector) {
    await this.page.locator(selector).filter({ visible: true }).first().waitFor({ state: "detached" });
  }

  /** Waits until an element shows a text, or matches a pattern. */
  async reads(selector, expected) {
    await eventually(async () => {
      const text = (await this.page.locator(selector).filter({ visible: true }).allInnerTexts()).join("\n");
      const plain = text.replaceAll("\u00a0", " ");
      const matches = typeof expected === "string" ? plain.includes(expected) : expected.test(plain);
      assert.ok(matches, `${this.nick}'s ${selector} should show ${expected}, and shows: ${plain}`);
    });
  }

  /** Waits until a screen reader has been told something. */
  async hears(pattern) {
    await eventually(async () => {
      assert.match((await this.page.locator("[aria-live] p").allTextContents()).join("\n"), pattern);
    });
  }

  async press(selector) {
    const control = this.page.locator(selector).filter({ visible: true }).first();
    if (this.hand === "keyboard") {
      await this.tabTo(selector);
      await this.keys("Enter");
    } else {
      await (this.hand === "touch" ? control.tap() : control.click());
    }
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async tabTo(selector) {
    await this.sees(selector);
    const hasFocus = () => this.page.evaluate((selector) => document.activeElement.matches(selector), selector);
    for (let presses = 0; !(await hasFocus()); presses++) {
      assert.ok(presses < 40, `Tab never reaches ${selector}`);
      await this.keys("Tab");
    }
  }

  async type(selector, text) {
    if (this.hand === "keyboard") {
      await this.tabTo(selector);
      await this.page.keyboard.type(text);
    } else {
      await this.page.locator(selector).fill(text);
    }
  }

  /** Presses a button of the menu, and then one of each dialog that it leads to. */
  async fromMenu(...selectors) {
    await this.press("#open-menu");
    for (const selector of selectors) {
      await this.press(`dialog[open] ${selector}`);
    }
  }

  /** Gives the link that moves their seat to another device. */
  async transfer() {
    await this.fromMenu("[data-opens=links-dialog]", "#open-transfer");
    await this.sees("#transfer");
    return this.page.inputValue("#transfer .link");
  }

  /** Values by the names of the settings dialog's inputs. */
  async changeSettings(values) {
    const opener = "[data-opens=settings-dialog]";
    await ((await this.page.isVisible("#game")) ? this.fromMenu(opener) : this.press(opener));
    for (const [name, value] of Object.entries(values)) {
      const input = this.page.locator(`#settings [name=${name}]`);
      await (typeof value === "boolean" ? input.setChecked(value) : input.fill(String(value)));
    }
    await this.keys("Escape");
  }

  /** Values by the ids of the rules dialog's inputs. */
  async chooseRules({ lengths, turn, touching, ...choices }) {
    await this.press("[data-opens=rules-dialog]");
    if (touching) {
      await this.page.check("#touching");
    }
    if (turn) {
      await this.page.check(`#turns [value=${turn}]`);
    }
    for (const [id, value] of Object.entries(choices)) {
      await this.page.selectOption(`#${id}`, String(value));
    }
    if (lengths) {
      await this.page.fill("#lengths", lengths);
    }
    await this.press("#rules-form button");
    await this.seesNo("#rules-dialog");
  }

  /** In Italian, a first game asks for its rules before it shows `next`. */
  async answerOpeningQuestions(next) {
    await this.sees(`${next}, #rules-dialog`);
    if (await this.page.isVisible("#rules-dialog")) {
      await this.press("#rules-form button");
    }
  }

  /** Creates a game for a friend, and gives its link. */
  async invite(url, rules) {
    await this.open(url);
    await this.type("#home-name", this.nick);
    if (rules) {
      await this.chooseRules(rules);
    }
    await this.press("#play-friend");
    await this.answerOpeningQuestions("#invitation");
    await this.sees("#invitation");
    const link = await this.page.inputValue("#invitation .link");
    if (await this.page.isVisible("#invitation-dialog")) {
      await this.press("#invitation-dialog > .primary");
    }
    return link;
  }

  async playComputer(url, rules) {
    await this.open(url);
    await this.type("#home-name", this.nick);
    await this.changeSettings({ paceMs: 0 });
    if (rules) {
      await this.chooseRules(rules);
    }
    await this.press("#play-computer");
    await this.sees("#ready");
  }

  /** Starts a game for two on this device, and stops at its first cover. */
  async playTogether(url, partner, rules) {
    await this.open(url);
    await this.type("#home-name", this.nick);
    if (rules) {
      await this.chooseRules(rules);
    }
    await this.press("#play-together");
    await this.type("#partner-name", partner);
    await this.press("#together-form button");
    await this.answerOpeningQuestions("#cover");
    await this.sees("#cover");
  }

  async join(link) {
    await this.open(link);
    await this.type("#door-name", this.nick);
    await this.press("#join");
    await this.sees("#ready");
  }

  /** Creates a tournament, and gives its link. */
  async organise(url, { format, rules, clock } = {}) {
    await this.open(url);
    if (rules) {
      await this.chooseRules(rules);
    }
    await this.press("#open-tournament");
    if (format) {
      await this.page.check(`#tournament-form [value=${format}]`);
    }
    if (clock) {
      await this.page.selectOption("#tournament-form [name=clock]", String(clock));
    }
    await this.press("#tournament-form [type=submit]");
    await this.answerOpeningQuestions("#hall-sharing");
    await this.sees("#hall-sharing");
    return this.page.inputValue("#hall-sharing .link");
  }

  async enterTournament(link) {
    await this.open(link);
    await this.sees("#door.tournament");
    await this.type("#door-name", this.nick);
    await this.press("#join");
    await this.sees("#hall, #ready");
  }

  /** Leaves a tournament's result. On a slow machine, the page may have done that by itself. */
  async goToStandings() {
    await this.press("#onward, #hall-title");
    await this.sees("#hall");
  }

  /** Sends the fleet as it lies, and remembers its cells. */
  async ready() {
    await this.sees("#ready");
    this.fleet = await this.cells("near", "ship");
    await this.press("#ready");
    await this.seesNo("#ready");
  }

  cell(side, name) {
    return this.page.locator(cellSelector(side, name));
  }

  /** The names of a grid's cells that have one of these looks, in reading order. */
  cells(side, ...looks) {
    const selector = looks.map((look) => `#${side} [data-look=${look}]`).join();
    return this.page.$$eval(selector, (cells) => cells.map((cell) => cell.ariaLabel.split(",")[0]));
  }

  /** Every cell's label, on both grids. */
  labels() {
    return this.page.$$eval("[role=gridcell]", (cells) => cells.map((cell) => cell.ariaLabel));
  }

  /** "mine" or "theirs" in a battle, "over" after it, and otherwise nothing. */
  turn() {
    return this.page.$eval("#game", ({ dataset }) => {
      const inBattle = { far: "mine", near: "theirs" }[dataset.target];
      return dataset.scene === "over" ? "over" : inBattle;
    });
  }

  /** Brings the keyboard's cursor to a cell. */
  async walkTo(side, name) {
    await this.tabTo(`#${side} .cell`);
    const from = await this.page.evaluate(() => document.activeElement.ariaLabel.split(",")[0]);
    const right = columnOf(name) - columnOf(from);
    const down = rowOf(name) - rowOf(from);
    await this.keys(...Array(Math.abs(right)).fill(right > 0 ? "ArrowRight" : "ArrowLeft"));
    await this.keys(...Array(Math.abs(down)).fill(down > 0 ? "ArrowDown" : "ArrowUp"));
  }

  /** Does what fires at a cell, without waiting for the outcome. */
  async pullTrigger(name) {
    if (this.hand === "keyboard") {
      await this.walkTo("far", name);
      return this.keys("Enter");
    }
    await this.press(cellSelector("far", name));
    if (this.hand === "touch") {
      await this.press(cellSelector("far", name));
    }
  }

  async fire(name) {
    await until(`${this.nick}'s turn`, async () => (await this.turn()) === "mine");
    await this.pullTrigger(name);
    await this.seesShot("far", name);
  }

  async seesShot(side, name) {
    const isShot = async () => (await this.cells(side, "miss", "hit", "sunk")).includes(name);
    await until(`the shot at ${name} on ${this.nick}'s ${side} grid`, isShot);
  }
}

export function cellSelector(side, name) {
  return `#${side} [aria-label^="${name},"]`;
}
