// A test with a stage of its own. The tests of one file share a Chromium.

import { after, test } from "node:test";
import { launchChromium, Stage } from "./stage.js";

let launched;

after(async () => (await launched)?.close());

export function scenario(name, script) {
  test(name, async () => {
    launched ??= launchChromium();
    await new Stage(await launched).run(script);
  });
}
