// Draws docs/game.png: a real game on a phone, beside the terminal's picture, docs/game.svg.
//
//     cargo build --workspace --bins && npm run picture

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hunt } from "./support/games.js";
import { REPOSITORY } from "./support/programs.js";
import { launchChromium, PHONE, Stage } from "./support/stage.js";
import { until } from "./support/waiting.js";

const STYLE = `
  body { display: flex; gap: 28px; align-items: center; width: max-content; margin: 0; padding: 8px }
  img { width: 360px; border: 12px solid #22262e; border-radius: 30px; background: #22262e; outline: 1px solid #667 }
  svg { width: 1008px; border: 12px solid #14161a; border-radius: 12px; outline: 1px solid #667 }`;

/** Plays until the screen shows every kind of mark, and gives it. Nothing if the game ends first. */
async function play(stage) {
  const zoe = await stage.player("Zoë", PHONE);
  await zoe.playComputer((await stage.server()).url);
  await zoe.ready();
  const shows = async (side, look) => (await zoe.cells(side, look)).length > 0;
  while ((await zoe.turn()) !== "over") {
    await hunt(zoe, 1);
    await until("a turn or the end", async () => (await zoe.turn()) !== "theirs");
    if ((await shows("far", "sunk")) && (await shows("far", "hit")) && (await shows("far", "miss"))) {
      return zoe.page.screenshot();
    }
  }
  return undefined;
}

const browser = await launchChromium();
try {
  let screen;
  while (!screen) {
    screen = await new Stage(browser).run(play);
  }
  const page = await browser.newPage({ viewport: { width: 1500, height: 700 } });
  const phone = `<img src="data:image/png;base64,${screen.toString("base64")}">`;
  const terminal = readFileSync(join(REPOSITORY, "docs/game.svg"), "utf8");
  await page.setContent(`<!doctype html><style>${STYLE}</style>${phone}${terminal}`);
  await page.locator("body").screenshot({ path: join(REPOSITORY, "docs/game.png"), omitBackground: true });
} finally {
  await browser.close();
}
