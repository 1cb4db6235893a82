// Sounds and speech, as they reach the browser's own audio and speech interfaces.

import assert from "node:assert/strict";
import { begin, miss, SHORT } from "./support/games.js";
import { columnOf } from "./support/player.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP } from "./support/stage.js";
import { until } from "./support/waiting.js";

/** Runs in the page. It notes each sound that starts, with the nodes between it and the speakers. */
function eavesdrop() {
  Object.assign(window, { played: [], spoken: [], decoded: 0 });
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (next) {
    this.next = next;
    return connect.call(this, next);
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    const panner = this.next;
    const level = panner.next;
    const isLoud = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.02);
    const isAudible = isLoud && level.next === this.context.destination && this.context.state === "running";
    window.played.push({ pan: panner.pan.value, gain: level.gain.value, isAudible });
    start.call(this, when);
  };
  const { decodeAudioData } = BaseAudioContext.prototype;
  BaseAudioContext.prototype.decodeAudioData = function (bytes) {
    return decodeAudioData.call(this, bytes).finally(() => window.decoded++);
  };
  speechSynthesis.speak = ({ text, lang }) => window.spoken.push(`${lang}: ${text}`);
}

async function overheardBattle(stage) {
  const ada = await stage.player("Ada", DESKTOP);
  const bob = await stage.player("Bob");
  await ada.page.addInitScript(eavesdrop);
  await bob.join(await ada.invite((await stage.server()).url, SHORT));
  await begin(ada, bob);
  const hasAll = () => window.decoded === document.documentElement.dataset.sounds.split(" ").length;
  await until("the sounds to load", () => ada.page.evaluate(hasAll));
  return { ada, bob };
}

/** Ada misses in a column and Bob misses back. Gives the sounds that her shot started. */
async function soundsOfShot(ada, bob, column) {
  const untried = await ada.cells("far", "water");
  const cell = untried.find((cell) => columnOf(cell) === column && !bob.fleet.includes(cell));
  await ada.page.evaluate(() => window.played.splice(0));
  await ada.fire(cell);
  const played = await ada.page.evaluate(() => window.played);
  await miss(bob, ada);
  return played;
}

scenario("a shot sounds from its column's side, at the chosen volume, and not when muted", async (stage) => {
  const { ada, bob } = await overheardBattle(stage);
  const [left] = await soundsOfShot(ada, bob, 0);
  assert.ok(left.isAudible && left.pan < -0.5, JSON.stringify(left));

  await ada.changeSettings({ volume: 30 });
  const [right] = await soundsOfShot(ada, bob, 7);
  assert.ok(right.isAudible && right.pan > 0.5, JSON.stringify(right));
  assert.ok(right.gain > 0 && right.gain < left.gain);

  await ada.press(".mute");
  await ada.sees(".mute[aria-pressed=true]");
  assert.deepEqual(await soundsOfShot(ada, bob, 3), []);
  await ada.page.reload();
  await ada.sees(".mute[aria-pressed=true]");
});

scenario("speech is off until it is chosen, and can spell cells", async (stage) => {
  const { ada, bob } = await overheardBattle(stage);
  const spoken = () => ada.page.evaluate(() => window.spoken.join("\n"));
  assert.equal(await spoken(), "");
  await ada.changeSettings({ speak: true, spellCells: true });
  await soundsOfShot(ada, bob, 1);
  assert.match(await spoken(), /^en: Bravo \d miss/m);
});
