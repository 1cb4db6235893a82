// Under a path prefix, behind HTTPS, and across two nodes.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { battle, begin, codeOf, hit, SHORT } from "./support/games.js";
import { freePort, REPOSITORY } from "./support/programs.js";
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
  });
}

scenario("a whole game behind Caddy, over HTTPS, with the Caddyfile that is shipped", async (stage) => {
  const server = await stage.server(["--trusted-proxy=127.0.0.1"]);
  const folder = stage.folder();
  const domain = `lan.test:${await freePort()}`;
  const options =
    "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n";
  writeFileSync(join(folder, "Caddyfile"), options + readFileSync(join(REPOSITORY, "deploy/Caddyfile")));
  const homes = { HOME: folder, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const env = { ...homes, DOMAIN: domain, UPSTREAMS: `127.0.0.1:${server.port}` };
  await stage.program("caddy", ["run", "--config", "Caddyfile"], { cwd: folder, env }).says(/certificate obtained/);

  const ada = await stage.player("Ada", { ...PHONE, ignoreHTTPSErrors: true });
  const bob = await stage.player("Bob", { ...PHONE, ignoreHTTPSErrors: true });
  // The certificate is served a moment after it is obtained.
  await eventually(() => ada.page.goto(`https://${domain}/`));
  const link = await ada.invite(`https://${domain}/`, SHORT);
  assert.equal(link, `https://${domain}/${codeOf(link)}`);
  await bob.join(link);
  await begin(ada, bob);
  await hit(ada, bob.fleet);
  await bob.reads("#banner", "Ada wins.");
});

scenario("browsers on two nodes play a whole game, and one moves over when its node is killed", async (stage) => {
  const announce = 'echo "postgres://$PGUSER:$PGPASSWORD@127.0.0.1:$PGPORT/$PGDATABASE"; read -r until_done';
  const postgres = stage.program("pg_virtualenv", ["-t", "sh", "-c", announce]);
  stage.atEnd(async () => {
    postgres.type("");
    await postgres.ended;
  });
  const [database] = await postgres.says(/postgres:\/\/\S+(?=\n)/);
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
