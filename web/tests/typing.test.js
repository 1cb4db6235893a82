// Typed cells, pasted invitations, and the questions of the Italian game.

import assert from "node:assert/strict";
import { battle } from "./support/games.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP } from "./support/stage.js";

scenario("a typed cell is aimed at, and half a cell fires nowhere", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url, { size: 12, lengths: "2" });
  await ada.tabTo("[role=grid] [tabindex='0']");
  await ada.keys("b", "Enter", "b", "1", "3", "Enter");
  await ada.hears(/nothing was played/);
  await ada.keys("g", "-", "7");
  await ada.sees("[aria-label^='G7,']:focus");
  await ada.keys("b", "Space", "b", "1", "3", "Space");
  await ada.keys("k", "1", "2", "Enter");
  await bob.seesShot("near", "K12");
  assert.deepEqual(await bob.cells("near", "miss", "hit"), ["K12"]);
});

scenario("the code is found in a pasted message", async (stage) => {
  const { url } = await stage.server();
  const link = await (await stage.player("Ada")).invite(url);
  const bob = await stage.player("Bob", DESKTOP);
  await bob.open(url);
  await bob.type("#home-name", "Bob");
  await bob.type("#code", `Join me: “${link}” thanks!`);
  await bob.press("#join-code");
  await bob.sees("#ready");
});

scenario("in Italian a new game asks its two questions, and lets ships touch", async (stage) => {
  const ada = await stage.player("Ada", { ...DESKTOP, locale: "it" });
  await ada.open((await stage.server()).url);
  await ada.type("#home-name", "Ada");
  await ada.press("#play-computer");
  await ada.reads("#rules-form", /Dimensione della griglia[^?]*Giocare di nuovo dopo aver colpito\?/);
  await ada.page.selectOption("#size", "8");
  await ada.press("#rules-form button");
  await ada.fromMenu("[data-opens=reports-dialog]", "[data-report=rules]");
  await ada.hears(/Griglia 8 per 8.*Le navi possono toccarsi/);
});
