// Coming back to a game without a press, whatever took the player away.

import assert from "node:assert/strict";
import { battle, begin, hit, miss, openWater, SHORT } from "./support/games.js";
import { scenario } from "./support/scenario.js";
import { until } from "./support/waiting.js";

/** As `battle`, with only Ada behind a relay. */
async function relayedBattle(stage) {
  const server = await stage.server();
  const relay = await stage.relay(server);
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob");
  const link = await ada.invite(relay.url, SHORT);
  await bob.join(link.replace(relay.url, server.url));
  await begin(ada, bob);
  stage.expectOutage();
  return { ada, bob, relay };
}

scenario("after a closed tab, the link goes straight back into the game", async (stage) => {
  const { ada, bob, link } = await battle(stage, (await stage.server()).url);
  await hit(ada, bob.fleet, 1);
  const again = await ada.newTab();
  await ada.page.close();
  await bob.reads("#far-plate", "away");
  await again.page.goto(link);
  await hit(again, bob.fleet);
  await again.reads("#banner", "You win!");
});

scenario("a shot into a dead socket that still reads open is fired once the link is back", async (stage) => {
  const { ada, bob, relay } = await relayedBattle(stage);
  relay.deaden();
  await ada.fire(bob.fleet[0]);
  await bob.seesShot("near", bob.fleet[0]);
  assert.deepEqual(await bob.cells("near", "hit", "sunk"), [bob.fleet[0]]);
});

scenario("a phone that wakes with a dead socket is told what it missed", async (stage) => {
  const { ada, bob, relay } = await relayedBattle(stage);
  await miss(ada, bob);
  relay.deaden();
  const cell = await openWater(bob, ada);
  await bob.fire(cell);
  await ada.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await ada.hears(new RegExp(`Bob fires at (cell )?${cell}, Miss`));
  await ada.reads("#banner", "Your turn");
});

scenario("going offline says so, and coming online returns to the game", async (stage) => {
  const { ada, bob, relay } = await relayedBattle(stage);
  await ada.page.context().setOffline(true);
  relay.rewrite = () => undefined;
  relay.cut();
  await ada.reads("#notice", "Connection lost");
  relay.rewrite = (path) => path;
  await ada.page.context().setOffline(false);
  await ada.seesNo("#notice");
  await hit(ada, bob.fleet, 1);
});

scenario("a page of another build reloads into its game", async (stage) => {
  const { ada, bob, relay } = await relayedBattle(stage);
  let loads = 0;
  ada.page.on("domcontentloaded", () => loads++);
  relay.rewrite = (path) => {
    if (!path.includes("/ws?")) {
      relay.rewrite = (unchanged) => unchanged;
    }
    return path.replace(/page=\w+/, "page=000000000000");
  };
  relay.cut();
  await until("the reload", () => loads);
  await hit(ada, bob.fleet, 1);
  assert.equal(loads, 1);
});

scenario("a page whose scripts were cut off on their way still gets into the game", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada");
  const link = await ada.invite(server.url);
  const bob = await stage.player("Bob");
  stage.expectOutage();
  let loads = 0;
  bob.page.on("domcontentloaded", () => loads++);
  await bob.page.route("**/game/board.js", (route) => route.abort(), { times: 1 });
  await bob.page.goto(link);
  await until("a second load", () => loads === 2);
  await bob.press("#join");
  await bob.sees("#ready");
});

scenario("after a reload, a script that a crash cuts off arrives once the server is back", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob");
  await bob.join(await ada.invite(server.url));
  await bob.sees("#ready");
  stage.expectOutage();
  const crash = (route) => server.kill().then(() => route.abort());
  await bob.page.route("**/game/board.js", crash, { times: 1 });
  const probed = bob.page.waitForEvent("requestfailed", (request) => request.url().endsWith("/healthz"));
  await bob.page.reload({ waitUntil: "commit" });
  await probed;
  await server.start();
  await bob.sees("#ready");
});

scenario("a part that is cut off in the middle of a game is asked for again, with no reload", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob");
  await bob.join(await ada.invite(server.url));
  await bob.sees("#ready");
  stage.expectOutage();
  let loads = 0;
  bob.page.on("domcontentloaded", () => loads++);
  await bob.page.route("**/menus/menus.js", (route) => route.abort(), { times: 1 });
  await bob.page.getByRole("button", { name: "Menu" }).click();
  await bob.sees("dialog[open]");
  assert.equal(loads, 0);
});

scenario("with storage blocked, the page says what will be lost, and a game outlasts a reload", async (stage) => {
  const server = await stage.server();
  const ada = await stage.player("Ada");
  await ada.page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  });
  await ada.open(server.url);
  await ada.reads("#storage-warning", "closing this tab loses your seat");
  const bob = await stage.player("Bob");
  await bob.join(await ada.invite(server.url, SHORT));
  await begin(ada, bob);
  await ada.page.reload();
  await hit(ada, bob.fleet);
  await ada.reads("#banner", "You win!");
});
