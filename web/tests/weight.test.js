// The one figure of speed that does not depend on how busy the machine is.

import assert from "node:assert/strict";
import { scenario } from "./support/scenario.js";
import { bytesToFirstShot, MOST_BYTES } from "./support/weight.js";

scenario("under 60,000 bytes lie between the link and the first shot, in the wordiest language", async (stage) => {
  const { down } = await bytesToFirstShot(stage, await stage.server(), "fr");
  console.log(`${down} bytes`);
  assert.ok(down > 10_000 && down < MOST_BYTES, `${down} bytes`);
});
