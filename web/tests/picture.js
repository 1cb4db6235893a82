// Draws docs/game.png: one real game, on a phone and in a terminal.
//
//     cargo build --workspace --bins && npm run picture

import { join } from "node:path";
import { distance, hunt } from "./support/games.js";
import { cellSelector } from "./support/player.js";
import { built, cellsOfFleet, REPOSITORY } from "./support/programs.js";
import { launchChromium, PHONE, Stage } from "./support/stage.js";
import { until } from "./support/waiting.js";

const DEVICE = { ...PHONE, viewport: { width: 390, height: 820 }, deviceScaleFactor: 2 };
const STYLE = `
  body { display: flex; gap: 28px; align-items: center; width: max-content; margin: 0; padding: 8px }
  img { width: 312px; border: 12px solid #22262e; border-radius: 30px; background: #22262e; outline: 1px solid #667 }
  svg { width: 1008px; border: 12px solid #14161a; border-radius: 12px; outline: 1px solid #667 }`;

/** The terminal's shots: mostly misses, with one ship sunk and another hit. */
async function planShots(zoe) {
  const ships = (await zoe.page.locator("#near-fleet li").allTextContents()).map(cellsOfFleet);
  // The terminal would warn of a cell where no ship can be.
  const isClear = (cell) => [...ships[1], ...ships[3]].every((taken) => distance(cell, taken) > 2);
  const water = (await zoe.cells("near", "water", "ruled-out")).filter(isClear);
  const misses = [...new Set(water.map((_, index) => water[(index * 23) % water.length]))];
  return [...misses.slice(0, 2), ...ships[1].slice(1, 3), ...misses.slice(2, 5), ...ships[3], ...misses.slice(5)];
}

/** Plays until both screens show every kind of mark, and gives them. Nothing if the game ends first. */
async function play(stage) {
  const zoe = await stage.player("Zoë", DEVICE);
  const link = await zoe.invite((await stage.server()).url);
  const terminal = stage.program(built("battleship-picture"), [link.replace("lan.test", "127.0.0.1")]);
  await zoe.ready();
  const plan = await planShots(zoe);
  const shows = async (side, look) => (await zoe.cells(side, look)).length > 0;
  while ((await until("the battle", () => zoe.turn())) !== "over") {
    if ((await zoe.turn()) === "theirs") {
      const cell = plan.shift();
      terminal.type(cell);
      await zoe.seesShot("near", cell);
    } else if ((await shows("far", "sunk")) && (await shows("far", "hit")) && (await shows("near", "sunk"))) {
      await zoe.press(cellSelector("far", (await zoe.cells("far", "water")).at(-35)));
      await zoe.seesNo(".sea[style]");
      const phone = await zoe.page.screenshot();
      terminal.type("");
      const [svg] = await terminal.says(/<svg.*<\/svg>/s);
      return { phone, svg };
    } else {
      await hunt(zoe, 1);
    }
  }
  return undefined;
}

const browser = await launchChromium();
try {
  let screens;
  while (!screens) {
    screens = await new Stage(browser).run(play);
  }
  const page = await browser.newPage({ viewport: { width: 1500, height: 750 } });
  const phone = `<img src="data:image/png;base64,${screens.phone.toString("base64")}">`;
  await page.setContent(`<!doctype html><style>${STYLE}</style>${phone}${screens.svg}`);
  await page.locator("body").screenshot({ path: join(REPOSITORY, "docs/game.png"), omitBackground: true });
} finally {
  await browser.close();
}
