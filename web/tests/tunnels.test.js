// Through a tunnel, with the flags of the manual's recipe. And at localhost, with none.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { begin, codeOf, crash, hit, SHORT } from "./support/games.js";
import { built } from "./support/programs.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP } from "./support/stage.js";
import { FUNNEL, phoneAt, QUICK_TUNNEL, recipeFlags, Tunnel } from "./support/tunnel.js";

for (const kind of [FUNNEL, QUICK_TUNNEL]) {
  scenario(
    `through the ${kind.name}, the invitation, its QR code and each player's limits are right`,
    async (stage) => {
      const server = await stage.server([...recipeFlags(), "--rooms-per-hour=1"]);
      const { url } = await Tunnel.open(stage, server, kind);
      const ada = await stage.player("Ada", phoneAt("203.0.113.7", { deviceScaleFactor: 2 }));
      const bob = await stage.player("Bob", phoneAt("198.51.100.9"));
      const link = await ada.invite(url, { size: 8, lengths: "2" });
      assert.equal(link, url + codeOf(link));
      await ada.press("#invite");
      await ada.reads("#invitation .reach", "Anyone who can reach");
      const path = join(stage.folder(), "screen.png");
      await ada.page.screenshot({ path });
      assert.equal(execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path], { encoding: "utf8" }).trim(), link);
      await ada.keys("Escape");

      await bob.join(link);
      await begin(ada, bob);
      stage.tolerate(/status of 502/);
      await crash(stage, server, [ada, bob]);
      await hit(ada, bob.fleet);
      await bob.reads("#banner", "Ada wins.");

      // The restart has forgotten Ada's room. Each address has one more, whatever its own headers claim.
      await ada.invite(url);
      await bob.invite(url);
      const headers = { "x-forwarded-for": "192.0.2.1" };
      const again = await stage.player("Ada", phoneAt("203.0.113.7", { extraHTTPHeaders: headers }));
      await again.open(url);
      await again.press("#play-friend");
      await server.program.says(/--rooms-per-hour/);
      assert.doesNotMatch(server.program.output, /forwarding headers/);
    },
  );
}

scenario("at localhost, the invitation has the address of the default route, unless that is unknown", async (stage) => {
  // These tests have a network of their own, which leads nowhere.
  const ip = (command) => execFileSync("ip", command.split(" "), { env: { PATH: `${process.env.PATH}:/usr/sbin` } });
  ip("link add acme0 type veth peer name home0");
  stage.atEnd(() => ip("link delete acme0"));
  for (const [name, address] of Object.entries({ acme0: "10.9.8.7/24", home0: "192.168.77.20/24" })) {
    ip(`address add ${address} dev ${name}`);
    ip(`link set ${name} up`);
  }
  ip("route add default via 192.168.77.1");
  const start = async (...flags) => {
    const program = stage.program(built("battleship-server"), ["--listen=0.0.0.0:0", ...flags], {
      cwd: stage.folder(),
    });
    const [, port] = await program.says(/address=0\.0\.0\.0:(\d+)/);
    return { program, port };
  };

  const server = await start();
  await server.program.says(new RegExp(`url=http://192.168.77.20:${server.port}/`));
  const ada = await stage.player("Ada", DESKTOP);
  const link = await ada.invite(`http://127.0.0.1:${server.port}/`, SHORT);
  assert.equal(link, `http://192.168.77.20:${server.port}/${codeOf(link)}`);
  await ada.reads("#invitation .reach", "same network");

  const container = await start("--in-container");
  await container.program.says(/ADDRESS from its network settings/);
  assert.doesNotMatch(container.program.output, /192\.168/);
  await ada.invite(`http://127.0.0.1:${container.port}/`);
  await ada.reads("#invitation .only-here", "network settings");
});
