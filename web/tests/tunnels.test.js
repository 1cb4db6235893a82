// Through a tunnel, with the flags of the manual's recipe.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { begin, codeOf, crash, hit } from "./support/games.js";
import { scenario } from "./support/scenario.js";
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
