// A host who opens the page at localhost, on a computer with two networks.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { codeOf, SHORT } from "./support/games.js";
import { built } from "./support/programs.js";
import { scenario } from "./support/scenario.js";
import { DESKTOP } from "./support/stage.js";

const ip = (command) => execFileSync("ip", command.split(" "), { env: { PATH: `${process.env.PATH}:/usr/sbin` } });

// Before any browser starts, since a change of network drops its requests. Neither leads anywhere.
before(() => {
  assert.equal(JSON.parse(ip("-json route")).length, 0, "run this under tests/loopback-only");
  ip("link add acme0 type veth peer name home0");
  for (const [name, address] of Object.entries({ acme0: "10.9.8.7/24", home0: "192.168.77.20/24" })) {
    ip(`address add ${address} dev ${name}`);
    ip(`link set ${name} addrgenmode none`);
    ip(`link set ${name} up`);
  }
  ip("route add default via 192.168.77.1");
});
after(() => ip("link delete acme0"));

scenario("at localhost, the invitation has the address of the default route, unless that is unknown", async (stage) => {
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
