// What real phones, their settings and their screen readers do to a page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { battle, begin, hit, miss, SHORT } from "./support/games.js";
import { cellSelector } from "./support/player.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP, PHONE } from "./support/stage.js";
import { until } from "./support/waiting.js";

scenario("a WebSocket that never opens is reported with advice, and the page recovers when one does", async (stage) => {
  const relay = await stage.relay(await stage.server());
  const ada = await stage.player("Ada");
  stage.expectOutage();
  relay.goDown((path) => path.includes("/ws?"));
  await ada.open(relay.url);
  await ada.reads("#notice", /cannot reach the game\. Try another browser/);
  await ada.hears(/cannot reach the game/);
  relay.comeBack();
  await ada.seesNo("#notice");
});

scenario("the QR code scans when the browser or the system forces dark colours", async (stage) => {
  const ada = await stage.player("Ada", { ...PHONE, deviceScaleFactor: 2, colorScheme: "dark" });
  const link = await ada.invite((await stage.server()).url);
  await ada.press("#invite");
  await ada.sees("#invitation-dialog");
  const session = await ada.page.context().newCDPSession(ada.page);
  const forcings = [
    () => session.send("Emulation.setAutoDarkModeOverride", { enabled: true }),
    () => ada.page.emulateMedia({ colorScheme: "light" }),
    () => ada.page.emulateMedia({ colorScheme: "dark", forcedColors: "active" }),
  ];
  for (const force of forcings) {
    await force();
    const path = join(stage.folder(), "qr.png");
    await ada.page.screenshot({ path });
    assert.equal(execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path], { encoding: "utf8" }).trim(), link);
  }
});

scenario(
  "names in Hebrew and Arabic keep the score in order, and pasted direction marks are dropped",
  async (stage) => {
    const dana = await stage.player("\u202bדנה\u202c\u200f", DESKTOP);
    const laila = await stage.player("\u2067ليلى\u2069");
    await laila.join(await dana.invite((await stage.server()).url, SHORT));
    assert.equal(await laila.page.textContent("#far-caption"), "דנה");
    await begin(dana, laila);
    await hit(dana, laila.fleet);
    await dana.reads("#result .facts", "Score");
    const lefts = await dana.page.$eval("#result .facts", (score) => {
      const pieces = [...score.childNodes].filter((node) => /[\p{L}\d]/u.test(node.textContent));
      return pieces.map((node) => {
        const range = document.createRange();
        range.selectNodeContents(node);
        return range.getBoundingClientRect().left;
      });
    });
    assert.equal(lefts.length, 5, "Score, a name, 1, a name, 0");
    assert.deepEqual(
      lefts,
      [...lefts].sort((one, other) => one - other),
    );
  },
);

scenario(
  "a player who gave no name is named in each viewer's language, and names are not for translation",
  async (stage) => {
    const nobody = await stage.player("");
    const zoe = await stage.player("Zoë", { ...PHONE, locale: "fr" });
    await zoe.join(await nobody.invite((await stage.server()).url, SHORT));
    await zoe.reads("#far-caption", "Matelot");
    await begin(nobody, zoe);
    const cell = await miss(nobody, zoe);
    assert.deepEqual(await zoe.page.locator("#said [translate=no]").allTextContents(), ["Matelot", cell]);
    for (const selector of ["#far-caption", "#far .letters", "#invite-code"]) {
      assert.equal(await zoe.page.$eval(selector, (element) => element.translate), false, selector);
    }
    await nobody.fromMenu("[data-opens=settings-dialog]");
    await nobody.page.selectOption("#settings .language", "it");
    await nobody.reads("#near-caption", "Marinaio");
  },
);

/** Runs in the page. Like iOS, it ignores speech until some has been asked for during a gesture's own event. */
function speakAsIosDoes() {
  Object.assign(window, { spoken: [], isUnlocked: false });
  navigator.audioSession = { type: "auto" };
  speechSynthesis.speak = ({ text }) => {
    window.isUnlocked ||= ["click", "change", "keydown"].includes(window.event?.type);
    window.spoken.push(window.isUnlocked ? text : "");
  };
}

scenario("speech is unlocked by a gesture, after a reload too, and plays through the silent switch", async (stage) => {
  const ada = await stage.player("Ada");
  await ada.page.addInitScript(speakAsIosDoes);
  await ada.playComputer((await stage.server()).url, SHORT);
  await ada.changeSettings({ speak: true });
  await ada.page.reload();
  await ada.ready();
  await until("speech", () => ada.page.evaluate(() => window.spoken.join().includes("The battle begins")));
  assert.equal(await ada.page.evaluate(() => navigator.audioSession.type), "playback");
});

const READERS = {
  VoiceOver: { pointerType: "touch", width: 1 / 3, height: 1 / 3 },
  TalkBack: { pointerType: "mouse", width: 1, height: 1 },
};

for (const [reader, pointer] of Object.entries(READERS)) {
  scenario(`one press by ${reader} fires, and the game is paced by ear`, async (stage) => {
    const { ada, bob } = await battle(stage, (await stage.server()).url);
    await ada.page.evaluate(() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (text) {
        window.inputMethod = JSON.parse(text).inputMethod ?? window.inputMethod;
        send.call(this, text);
      };
    });
    await ada.page.$eval(
      cellSelector("far", bob.fleet[0]),
      (cell, pointer) => {
        for (const type of ["pointerdown", "pointerup", "click"]) {
          cell.dispatchEvent(new PointerEvent(type, { ...pointer, bubbles: true, detail: Number(type === "click") }));
        }
      },
      pointer,
    );
    await ada.seesShot("far", bob.fleet[0]);
    assert.equal(await ada.page.evaluate(() => window.inputMethod), "unknown");
  });
}

/** Waits until the focus is on something that shows it. */
function seesFocus({ page }) {
  const isRinged = () =>
    document.activeElement !== document.body && getComputedStyle(document.activeElement).outlineStyle !== "none";
  return until("a focus ring", () => page.evaluate(isRinged));
}

scenario("the keyboard's focus shows while waiting, and its keys work straight after a reload", async (stage) => {
  const ada = await stage.player("Ada", DESKTOP);
  const bob = await stage.player("Bob");
  ada.hand = "keyboard";
  await bob.join(await ada.invite((await stage.server()).url, SHORT));
  await ada.ready();
  await seesFocus(ada);
  await bob.ready();
  await until("the battle", () => ada.turn());
  for (const player of [ada, bob]) {
    await player.page.reload();
    await player.sees("#game");
    await player.keys("u");
    await player.reads("#said", "Grid 8 by 8");
    await seesFocus(player);
  }
  await ada.keys("x");
  await ada.press("#yes");
  await bob.sees("#rematch");
  await bob.keys("r");
  await ada.sees("#rematch");
  await seesFocus(ada);
  await ada.press("#rematch");
  await ada.sees("#ready:focus");
});

scenario("the screen stays awake during a game, and not after it", async (stage) => {
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob");
  await ada.page.addInitScript(() => {
    window.locks = 0;
    navigator.wakeLock = { request: async () => ++window.locks && { release: () => window.locks-- } };
  });
  const locks = () => ada.page.evaluate(() => window.locks);
  await bob.join(await ada.invite((await stage.server()).url, SHORT));
  await begin(ada, bob);
  assert.equal(await locks(), 1);
  await hit(ada, bob.fleet);
  await until("the screen to be let go", async () => (await locks()) === 0);
});

scenario("nothing lies under a notch, upright or sideways", async (stage) => {
  const ada = await stage.player("Ada");
  const session = await ada.page.context().newCDPSession(ada.page);
  const inspect = async () => {
    for (const [viewport, insets] of [
      [
        { width: 844, height: 390 },
        { top: 0, left: 47, right: 47, bottom: 21 },
      ],
      [
        { width: 390, height: 844 },
        { top: 47, left: 0, right: 0, bottom: 34 },
      ],
    ]) {
      await ada.page.setViewportSize(viewport);
      await session.send("Emulation.setSafeAreaInsetsOverride", { insets });
      const isClear = ({ top, left, right }) => {
        const front = document.querySelector("dialog[open]") ?? document.querySelector("main");
        const boxes = [...front.querySelectorAll("button, input, h1, h2, .cells")].map((it) =>
          it.getBoundingClientRect(),
        );
        const shown = boxes.filter(({ width }) => width > 0);
        return shown.every((box) => box.left >= left && box.right <= innerWidth - right && box.top + scrollY >= top);
      };
      await until(`everything to clear ${JSON.stringify(insets)}`, () => ada.page.evaluate(isClear, insets));
    }
  };
  const { url } = await stage.server();
  await ada.open(url);
  await inspect();
  await ada.press("[data-opens=help-dialog]");
  await ada.sees("#help-dialog");
  await inspect();
  await ada.playComputer(url, SHORT);
  await inspect();
  await ada.ready();
  await inspect();
});
