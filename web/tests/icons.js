// Draws the app's icons from app/icon.svg.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./support/programs.js";
import { launchChromium } from "./support/stage.js";

const FOLDER = join(REPOSITORY, "web/app");
const ROUNDED = "svg { border-radius: 22% }";

/** Each file's side, and its style. The systems round some by themselves, and use only the shape of a badge. */
const ICONS = {
  "icon-192.png": [192, ROUNDED],
  "icon-512.png": [512, ROUNDED],
  "icon-maskable.png": [512, ""],
  "apple-touch-icon.png": [180, ""],
  "badge.png": [96, "#backdrop, #details { display: none } svg { scale: 1.35; filter: brightness(0) invert(1) }"],
};

const drawing = readFileSync(join(FOLDER, "icon.svg"), "utf8");
const browser = await launchChromium();
for (const [name, [side, style]] of Object.entries(ICONS)) {
  const page = await browser.newPage({ viewport: { width: side, height: side } });
  await page.setContent(
    `<style>body { margin: 0; overflow: hidden } svg { display: block } ${style}</style>${drawing}`,
  );
  await page.screenshot({ path: join(FOLDER, name), omitBackground: true });
}
await browser.close();
