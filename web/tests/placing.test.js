// Arranging a fleet: by dragging, by taps and by keys.

import assert from "node:assert/strict";
import { cellSelector } from "./support/player.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP, PHONE } from "./support/stage.js";
import { eventually } from "./support/waiting.js";

/** Where each ship lies, by its name: the cells whose label ends with it. */
async function shipCells(player) {
  const labels = await player.labels();
  const cellsOf = (ship) => labels.filter((label) => label.endsWith(ship)).map((label) => label.split(",")[0]);
  return { cruiser: cellsOf("cruiser"), destroyer: cellsOf("destroyer") };
}

function lies(player, ship, cells) {
  return eventually(async () => assert.deepEqual((await shipCells(player))[ship], cells));
}

async function carry(player, ship, key, to) {
  await player.walkTo("near", (await shipCells(player))[ship][0]);
  await player.keys("Enter", key);
  await player.walkTo("near", to);
  await player.keys("Enter");
}

/** The cruiser on A1 to C1, and the destroyer on G8 and H8, wherever chance first put them. */
async function knownFleet(stage, device, url) {
  const ada = await stage.player("Ada", device);
  await ada.playComputer(url ?? (await stage.server()).url, { size: 8, lengths: "3, 2" });
  const isCornerTaken = (await shipCells(ada)).cruiser.some((cell) => /[F-H][78]/.test(cell));
  if (isCornerTaken) {
    await carry(ada, "destroyer", "h", "A8");
    await lies(ada, "destroyer", ["A8", "B8"]);
  } else {
    await carry(ada, "destroyer", "h", "G8");
    await lies(ada, "destroyer", ["G8", "H8"]);
  }
  await carry(ada, "cruiser", "h", "A1");
  await lies(ada, "cruiser", ["A1", "B1", "C1"]);
  await carry(ada, "destroyer", "h", "G8");
  await lies(ada, "destroyer", ["G8", "H8"]);
  return ada;
}

async function centre(player, cell) {
  const box = await player.cell("near", cell).boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** A mouse button, or a finger, that can be held down across the grid. */
async function pointerOf(player) {
  const { mouse } = player.page;
  const session = await player.page.context().newCDPSession(player.page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const isFinger = player.hand === "touch";
  return {
    async down(cell) {
      const point = await centre(player, cell);
      await (isFinger ? touch("touchStart", point) : mouse.move(point.x, point.y).then(() => mouse.down()));
    },
    async move(cell) {
      const point = await centre(player, cell);
      await (isFinger ? touch("touchMove", point) : mouse.move(point.x, point.y));
    },
    up: () => (isFinger ? touch("touchEnd") : mouse.up()),
  };
}

for (const [hand, device] of Object.entries({ finger: PHONE, mouse: DESKTOP })) {
  scenario(`a ${hand} drags a ship, and an illegal place shows its reason before the drop`, async (stage) => {
    const ada = await knownFleet(stage, device);
    const pointer = await pointerOf(ada);
    await pointer.down("B1");
    await pointer.move("D4");
    await pointer.up();
    await lies(ada, "cruiser", ["C4", "D4", "E4"]);

    await pointer.down("D4");
    await pointer.move("G7");
    await ada.reads("#tip", "would touch the destroyer");
    await ada.sees("#near .misfit");
    await pointer.move("G8");
    await ada.reads("#tip", "would overlap the destroyer");
    await pointer.up();
    await ada.seesNo("#near .misfit");
    await lies(ada, "cruiser", ["C4", "D4", "E4"]);
  });
}

scenario("two taps move a ship, another turns it, and the fleet that is sent is the one on show", async (stage) => {
  const ada = await knownFleet(stage, PHONE);
  await ada.press(cellSelector("near", "B1"));
  await ada.reads("#tip", "Chosen, cruiser");
  await ada.press(cellSelector("near", "B3"));
  await lies(ada, "cruiser", ["B3", "C3", "D3"]);
  await ada.press(cellSelector("near", "C3"));
  await lies(ada, "cruiser", ["B3", "B4", "B5"]);
  await ada.press("#rotate");
  await lies(ada, "cruiser", ["B3", "C3", "D3"]);
  await ada.press(cellSelector("near", "F7"));
  await ada.reads("#news", "would touch the destroyer");

  await ada.ready();
  await ada.page.reload();
  await ada.sees("[data-scene=battle]");
  assert.deepEqual(await ada.cells("near", "ship", "hit", "sunk"), ["B3", "C3", "D3", "G8", "H8"]);
});

scenario("keys turn a ship, say why a place is illegal, put the ship back, and shuffle", async (stage) => {
  const ada = await knownFleet(stage, DESKTOP);
  await carry(ada, "cruiser", "v", "D2");
  await lies(ada, "cruiser", ["D2", "D3", "D4"]);

  await carry(ada, "cruiser", "v", "D7");
  await ada.hears(/would go off the grid/);
  await ada.walkTo("near", "G5");
  assert.match(await ada.cell("near", "G5").getAttribute("aria-label"), /^G5, .*would touch the destroyer/);
  await ada.keys("Escape");
  await ada.hears(/Cancelled/);
  await lies(ada, "cruiser", ["D2", "D3", "D4"]);

  const before = await shipCells(ada);
  await eventually(async () => {
    await ada.keys("r");
    assert.notDeepEqual(await shipCells(ada), before);
  });
});

scenario("an arranged fleet outlasts a lost link and a reload", async (stage) => {
  const relay = await stage.relay(await stage.server());
  const ada = await knownFleet(stage, PHONE, relay.url);
  const arranged = await shipCells(ada);
  stage.expectOutage();
  relay.cut();
  await ada.hears(/Reconnecting/);
  await ada.seesNo("#notice");
  await ada.keys("u");
  await ada.reads("#said > :first-child", "Grid 8 by 8");
  assert.deepEqual(await shipCells(ada), arranged);

  await ada.page.reload();
  await ada.sees("#ready");
  assert.deepEqual(await shipCells(ada), arranged);
});

scenario("with the link down, a ship is moved, turned away from the edge, and moved again", async (stage) => {
  const relay = await stage.relay(await stage.server());
  const ada = await knownFleet(stage, PHONE, relay.url);
  stage.expectOutage();
  relay.goDown();
  await ada.reads("#notice", "Reconnecting");
  await ada.press(cellSelector("near", "B1"));
  await ada.press(cellSelector("near", "B8"));
  await ada.press("#rotate");
  const drawn = await ada.page.$eval("#near .chosen.upright", ({ style }) => style.cssText);
  assert.match(drawn, /--col: 1; --row: 5/);
  await ada.press(cellSelector("near", "E1"));
  relay.comeBack();
  await lies(ada, "cruiser", ["E1", "E2", "E3"]);
});

scenario("typing a cell in column H takes a carried ship there without turning it", async (stage) => {
  const ada = await knownFleet(stage, DESKTOP);
  await ada.walkTo("near", "A1");
  await ada.keys("Enter", "v", "h", "3", "Enter");
  await lies(ada, "cruiser", ["H3", "H4", "H5"]);
});

scenario("a second finger neither moves nor drops the ship that the first is dragging", async (stage) => {
  const ada = await knownFleet(stage, PHONE);
  const session = await ada.page.context().newCDPSession(ada.page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const finger = async (id, cell) => ({ id, ...(await centre(ada, cell)) });
  await touch("touchStart", await finger(0, "B1"));
  await touch("touchMove", await finger(0, "B3"));
  await touch("touchStart", await finger(0, "B3"), await finger(1, "G8"));
  await touch("touchMove", await finger(0, "B3"), await finger(1, "G1"));
  await touch("touchEnd", await finger(1, "G1"));
  await touch("touchMove", await finger(0, "C4"));
  await touch("touchEnd");
  await lies(ada, "cruiser", ["B4", "C4", "D4"]);
  await lies(ada, "destroyer", ["G8", "H8"]);
});
