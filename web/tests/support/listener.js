// A blind player: they press real keys in Chromium, on a desktop of their own, and know only what Orca says.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { onPath, Program, REPOSITORY } from "./programs.js";
import { STAY_AT_HOME } from "./stage.js";
import { eventually } from "./waiting.js";

/** Orca misses a key that is let go at once. */
const HOLD_SECONDS = "0.08";

export class Listener {
  #log;
  #display;
  /** How many utterances lie behind. */
  #passed = 0;
  /** How many there had been at the latest key. */
  #keyAt = 0;

  /** Opens an address under Orca, until the stage ends. */
  static async open(stage, url) {
    const folder = stage.folder();
    const window = [
      "--no-sandbox",
      "--disable-gpu",
      "--force-renderer-accessibility",
      "--force-prefers-reduced-motion",
    ];
    const browser = [
      onPath("chromium"),
      ...STAY_AT_HOME,
      ...window,
      "--test-type",
      "--start-maximized",
      `--app=${url}`,
    ];
    const command = ["sh", "-c", 'echo "on display $DISPLAY."; exec "$@"', "sh", ...browser];
    const script = join(REPOSITORY, "tests/with-screen-reader");
    const desktop = new Program(script, [folder, ...command], { env: { LANG: "C.UTF-8" } });
    // Asked to stop, it ends all that it started.
    stage.atEnd(() => desktop.kill("SIGTERM"));
    const listener = new Listener();
    listener.#log = join(folder, "speech.log");
    [, listener.#display] = await desktop.says(/on display (:\d+)\./);
    return listener;
  }

  /** Everything so far, a line for each time that Orca began, finished or cut an utterance. */
  get transcript() {
    return readFileSync(this.#log, "utf8");
  }

  /** What Orca has handed to its synthesiser. */
  #utterances() {
    return [...this.transcript.matchAll(/\tsaid\t(.*)\n/g)].map(([, text]) => text);
  }

  /** Waits until Orca says something, after what was last heard, and gives the match. */
  hears(pattern) {
    return eventually(() => {
      const fresh = this.#utterances().slice(this.#passed);
      const index = fresh.findIndex((text) => pattern.test(text));
      assert.ok(index >= 0, `Orca never said ${pattern}:\n${this.transcript}`);
      this.#passed += index + 1;
      return pattern.exec(fresh[index]);
    });
  }

  /** Waits until Orca has finished speaking. */
  hearsOut() {
    return eventually(() => {
      const { transcript } = this;
      const last = this.#utterances().at(-1);
      const sinceItBegan = transcript.slice(transcript.lastIndexOf("\tsaid\t")).split("\n").slice(1);
      assert.ok(
        sinceItBegan.some((line) => line.endsWith(`\t${last}`)),
        `Orca never finished:\n${transcript}`,
      );
    });
  }

  /** What Orca has said since the last key. */
  sinceTheKey() {
    return this.#utterances().slice(this.#keyAt).join("\n");
  }

  /** Like `hears`, for what may come before or after what was last heard. */
  heardSinceTheKey(pattern) {
    this.#passed = this.#keyAt;
    return this.hears(pattern);
  }

  /** Presses a key, by its X11 name, and waits for Orca's answer if one is expected. */
  async press(key, answer) {
    this.#keyAt = this.#utterances().length;
    this.#passed = this.#keyAt;
    const stroke = ["keydown", key, "sleep", HOLD_SECONDS, "keyup", key];
    await promisify(execFile)("xdotool", stroke, { env: { ...process.env, DISPLAY: this.#display } });
    return answer && this.hears(answer);
  }
}
