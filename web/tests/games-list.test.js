// No game or result is lost while its player is away, and each can be reached or removed.

import assert from "node:assert/strict";
import { battle, begin, codeOf, hit, SHORT } from "./support/games.js";
import { scenario } from "./support/scenario.js";
import { until } from "./support/waiting.js";

async function resign(player) {
  await player.fromMenu("#resign");
  await player.press("#yes");
  await player.reads("#banner", "wins");
}

scenario(
  "an offer of a rematch stays on both screens and in the list, and becomes the player's move",
  async (stage) => {
    const { ada, bob } = await battle(stage, (await stage.server()).url);
    await hit(ada, bob.fleet);
    await ada.press("#rematch");
    await ada.page.reload();
    await ada.reads(".facts", "You offered Bob a rematch.");
    await bob.press("#open-review");
    await bob.reads(".facts", "Ada wants a rematch.");
    await bob.press("#leave");
    await bob.reads("#games-list .my-move", "Ada wants a rematch.");
    await ada.press("#leave");
    await ada.reads("#games-list", "You offered Bob a rematch.");

    await bob.press("#games-list button");
    await bob.press("#rematch");
    await bob.sees("#ready");
    await ada.page.reload();
    await ada.reads("#games-list .my-move", "Place your fleet.");
  },
);

scenario("a game that ends meanwhile is counted unopened, and listed until its ending is seen", async (stage) => {
  const { ada, bob } = await battle(stage, (await stage.server()).url);
  await ada.press("#leave");
  await resign(bob);
  for (let visit = 0; visit < 2; visit++) {
    await ada.page.reload();
    await ada.reads("#games-list", "You win!");
  }
  await ada.press("#open-records");
  await ada.reads("#tally", "In all: 1 win, 0 losses.");
  await ada.keys("Escape");
  await ada.press("#games-list button");
  await ada.reads("#banner", "Bob resigned. You win!");
  await ada.press("#leave");
  await ada.sees("#play-friend");
  await ada.seesNo("#games");
});

scenario("a game given up before any shot counts in the tally as it does in the score", async (stage) => {
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob");
  await bob.join(await ada.invite((await stage.server()).url, SHORT));
  await resign(ada);
  await ada.press("#rematch");
  await bob.press("#rematch");
  await begin(ada, bob);
  await hit(ada, bob.fleet);
  await ada.reads("#said", /You are now level with Bob, 1 to 1\..*Score: Ada 1, Bob 1/s);
});

scenario("every one of 35 games is listed, warned of, and can be cancelled or dismissed", async (stage) => {
  const server = await stage.server(["--expire-unjoined=3d"]);
  const ada = await stage.player("Ada");
  const link = await ada.invite(server.url);
  await ada.page.evaluate(async () => {
    const socket = new WebSocket(`ws://${location.host}/ws`);
    await new Promise((resolve) => socket.addEventListener("open", resolve));
    for (let count = 0; count < 34; count++) {
      const token = `00000000-0000-4000-8000-${String(count).padStart(12, "0")}`;
      socket.send(JSON.stringify({ type: "create", protocol: 1, nick: "Ada", token }));
      const { data } = await new Promise((resolve) => socket.addEventListener("message", resolve, { once: true }));
      const code = count === 0 ? "222222" : JSON.parse(data).view.code;
      const seat = { format: 1, code, token, nick: "Ada", openedAt: Date.now() - 1e6, closed: false };
      localStorage.setItem(`battleship:/:seat:${token}`, JSON.stringify(seat));
    }
  });
  await ada.press("#leave");
  const warnings = ada.page.locator("#games-list li", { hasText: "It will be deleted in 2 days" });
  await until("every row", async () => (await warnings.count()) === 34);

  await ada.press(`#games-list li:has-text("${codeOf(link)}") .round`);
  await ada.reads("#question", "Cancel this game?");
  await ada.press("#yes");
  await ada.seesNo(`#games-list li:has-text("${codeOf(link)}")`);
  await ada.page.reload();
  await ada.reads('#games-list li:has-text("222222")', "The server no longer has this game.");
  await ada.press('#games-list li:has-text("222222") .round');
  await ada.seesNo('#games-list li:has-text("222222")');
  await ada.open(link);
  await ada.reads("#door-title", "This game was not found");
});

scenario("the results keep their totals while the server is down", async (stage) => {
  const server = await stage.server();
  const { ada, bob } = await battle(stage, server.url);
  await hit(ada, bob.fleet);
  await ada.reads("#said", "You now lead 1 to 0");
  await ada.press("#leave");
  await ada.page.reload();
  await ada.sees("#open-records");
  stage.expectOutage();
  await server.kill();
  await ada.reads("#notice", "Reconnecting");
  await ada.press("#open-records");
  await ada.reads("#tally", "In all: 1 win, 0 losses.");
});

scenario("each error on the home page shows beside its cause, and wrong rules are not accepted", async (stage) => {
  const ada = await stage.player("Ada");
  await ada.open((await stage.server()).url);
  await ada.type("#code", "222222");
  await ada.press("#join-code");
  await ada.reads("#code-form + #home-error", "No game has that code");
  const box = await ada.page.locator("#home-error").boundingBox();
  assert.ok(box.y >= 0 && box.y + box.height <= 641, JSON.stringify(box));

  await ada.press("[data-opens=rules-dialog]");
  for (const lengths of ["7,2", "abc", "6,6,6,6,6,6,6,6,6,6,6,6"]) {
    await ada.type("#lengths", lengths);
    await ada.press("#rules-form button");
    await ada.reads("#rules-error", /A fleet is 1 to 12 ships|No way was found/);
  }
  await ada.keys("Escape");
  await until("the last good rules", async () => (await ada.page.inputValue("#lengths")).startsWith("5"));
});
