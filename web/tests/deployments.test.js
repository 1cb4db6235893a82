// Under a path prefix, behind HTTPS, beside other sites, and across two nodes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { battle, begin, codeOf, hit, SHORT } from "./support/games.js";
import { caddy, nginx, selfSigned } from "./support/gateways.js";
import { scenario } from "./support/scenario.js";
import { PHONE } from "./support/stage.js";
import { eventually } from "./support/waiting.js";

// "battle" could be a game's code.
for (const [prefix, isStripped] of [
  ["/games/sea", true],
  ["/games/sea", false],
  ["/battle", true],
]) {
  scenario(`a game works under ${prefix}, which the proxy ${isStripped ? "strips" : "keeps"}`, async (stage) => {
    const relay = await stage.relay(await stage.server());
    relay.rewrite = (path) => {
      const inside = path.slice(prefix.length).replace(/^\/?/, "/");
      return path.startsWith(prefix) ? (isStripped ? inside : path) : undefined;
    };
    // Before the page has added the final slash, the browser fetches ahead, from outside the prefix.
    stage.tolerate(new RegExp(`404 .*:\\d+(?!${prefix}/)[a-z/]*/static/`));
    const base = new URL(prefix, relay.url).href;
    const { ada, bob, link } = await battle(stage, base);
    assert.equal(link, `${base}/${codeOf(link)}`);
    await ada.page.reload();
    await hit(ada, bob.fleet, 1);
    await bob.open(`${base}/`);
    await bob.reads("#games-list", "Against Ada");
    assert.equal(await bob.page.textContent("#join-command"), `battleship join ${base}/CODE`);
  });
}

for (const gateway of [caddy, nginx]) {
  // "navy42" could be a game's code.
  for (const prefix of ["", "/navy42"]) {
    scenario(`a whole game behind ${gateway.name}, over HTTPS, at ${prefix}/`, async (stage) => {
      const server = await stage.server(["--trusted-proxy=127.0.0.1"]);
      const base = `https://lan.test:${await gateway(stage, server, prefix)}${prefix}`;
      const ada = await stage.player("Ada", { ...PHONE, ignoreHTTPSErrors: true });
      const bob = await stage.player("Bob", { ...PHONE, ignoreHTTPSErrors: true });
      const link = await ada.invite(base, { size: 8, lengths: "2" });
      assert.equal(link, `${base}/${codeOf(link)}`);

      // As the server wrote it, for a reader with no scripts.
      const invitation = await (await bob.page.goto(link)).text();
      assert.ok(invitation.includes(`>battleship join ${link}<`), invitation);

      await bob.join(link);
      await begin(ada, bob);
      await hit(ada, bob.fleet);
      await bob.reads("#banner", "Ada wins.");
    });
  }
}

/** Which of the two WebSockets under `base` a script on another site's page can open. */
async function socketsOpenTo(stage, otherSite, base) {
  // Not a player's, whose every request to another host is a fault.
  const context = await stage.browser.newContext({ ignoreHTTPSErrors: true });
  stage.atEnd(() => context.close());
  const page = await context.newPage();
  // Unlike the game's page, this one has no security policy to hold its scripts back.
  await page.goto(`${otherSite.url}healthz`);
  const opens = (url) =>
    new Promise((resolve) => {
      const socket = new WebSocket(url);
      socket.onopen = () => resolve(true);
      socket.onerror = () => resolve(false);
    });
  const url = `${base.replace("http", "ws")}/ws`;
  return [await page.evaluate(opens, url), await page.evaluate(opens, `${url}?page=any&lang=en`)];
}

for (const gateway of [caddy, nginx]) {
  scenario(`behind ${gateway.name}, another site's page connects only if the flag names it`, async (stage) => {
    const [stranger, friend] = [await stage.server(), await stage.server()];
    const server = await stage.server(["--trusted-proxy=127.0.0.1", `--allow-origin=${friend.url}`]);
    const base = `https://lan.test:${await gateway(stage, server, "/sea")}/sea`;
    assert.deepEqual(await socketsOpenTo(stage, stranger, base), [false, false]);
    await server.program.says(/refused a page of another site.*--allow-origin/);
    assert.deepEqual(await socketsOpenTo(stage, friend, base), [true, true]);
  });
}

scenario("behind an nginx that does not pass on Host, --public-url lets the page in", async (stage) => {
  const server = await stage.server();
  const dropHost = [["proxy_set_header Host $http_host;", ""]];
  const base = `https://lan.test:${await nginx(stage, server, "/sea", selfSigned(stage, "lan.test"), dropHost)}/sea`;
  await server.kill();
  server.flags = [`--public-url=${base}`];
  await server.start();
  const ada = await stage.player("Ada", { ...PHONE, ignoreHTTPSErrors: true });
  const link = await ada.invite(base);
  assert.equal(link, `${base}/${codeOf(link)}`);
});

scenario("a terminal behind nginx trusts one self-signed certificate, and invites with the prefix", async (stage) => {
  const files = selfSigned(stage, "127.0.0.1");
  const port = await nginx(stage, await stage.server(), "/sea", files);
  const create = (host, { certificate }) =>
    stage.terminal("create", `--server=https://${host}:${port}/sea`, `--ca-file=${certificate}`);
  await create("127.0.0.1", files).says(new RegExp(`https://127.0.0.1:${port}/sea/[A-Z0-9]{6}`));
  await create("localhost", files).says(/is for another name/);
  await create("127.0.0.1", selfSigned(stage, "127.0.0.1")).says(/is not trusted/);
});

scenario("nginx sends both players of a room to one node", async (stage) => {
  const database = await stage.postgres();
  const first = await stage.server([`--database=${database}`]);
  const second = await stage.server([`--database=${database}`]);
  const files = selfSigned(stage, "127.0.0.1");
  const addSecond = ["max_fails=0;", `max_fails=0; server 127.0.0.1:${second.port} max_fails=0;`];
  const port = await nginx(stage, first, "", files, [addSecond]);
  const trust = `--ca-file=${files.certificate}`;
  const ask = (query) => execFileSync("psql", ["-XAtc", query, database], { encoding: "utf8" }).trim();

  // A room's lane is random, so it can take several to reach both nodes.
  let rooms = 0;
  while (rooms < 4 || ask("SELECT count(DISTINCT node) FROM presence") !== "2") {
    assert.ok(++rooms < 40, "every room is on one node");
    const [link] = await stage.terminal("create", `--server=https://127.0.0.1:${port}`, trust).says(/https:\S+\/\w{6}/);
    await stage.terminal("join", link, trust).says(/You are playing/);
  }
  const whole = "SELECT count(*) FROM presence WHERE seat0_ms IS NOT NULL AND seat1_ms IS NOT NULL";
  await eventually(() => assert.equal(ask(whole), String(rooms)));
});

scenario("on several nodes, a page names its room's lane however it came there", async (stage) => {
  const server = await stage.server([`--database=${await stage.postgres()}`]);
  const [ada, bob] = [await stage.player("Ada"), await stage.player("Bob")];
  const lanes = new Map();
  for (const player of [ada, bob]) {
    player.page.on("websocket", (socket) => lanes.set(player, new URL(socket.url()).searchParams.get("lane")));
  }
  const link = await ada.invite(server.url, SHORT);
  await bob.join(link);
  const lane = codeOf(link).slice(0, 2);
  assert.deepEqual([...lanes.values()], [lane, lane]);

  await begin(ada, bob);
  await ada.press("#leave");
  await ada.press("#games-list button");
  await hit(ada, bob.fleet);
  await bob.reads("#banner", "Ada wins.");
  assert.equal(lanes.get(ada), lane);

  // Whoever sent an invitation must not know how the next room's code begins.
  const cy = await stage.player("Cy");
  let dials = 0;
  cy.page.on("websocket", () => dials++);
  await cy.page.goto(link);
  await cy.press("#door-home");
  await cy.press("#play-friend");
  await cy.sees("#invitation");
  assert.equal(dials, 2);
});

scenario("browsers on two nodes play a whole game, and one moves over when its node is killed", async (stage) => {
  const database = await stage.postgres();
  const first = await stage.server([`--database=${database}`]);
  const second = await stage.server([`--database=${database}`]);
  const balancer = await stage.relay(first);
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob");
  await bob.join(second.url + codeOf(await ada.invite(balancer.url, SHORT)));
  await begin(ada, bob);
  await hit(ada, bob.fleet, 2);

  stage.expectOutage();
  balancer.serverPort = second.port;
  await first.kill();
  await hit(ada, bob.fleet);
  await bob.reads("#banner", "Ada wins.");
});
