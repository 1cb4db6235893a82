// A server that wants a password for new games.

import assert from "node:assert/strict";
import axe from "axe-core";
import { scenario } from "./support/scenario.js";

scenario("the password is asked for once, again when it changes, and never of a guest", async (stage) => {
  const server = await stage.server(["--create-password=s3cret sea"]);
  const ada = await stage.player("Ada");
  const answer = async (password) => {
    await ada.sees("#password:focus");
    await ada.page.keyboard.type(password);
    await ada.keys("Enter");
  };
  await ada.open(server.url);
  await ada.press("#play-computer");
  await ada.reads("#password-reason", "This server needs a password");
  await answer("s3cret");
  await ada.hears(/That password is wrong/);
  await ada.page.evaluate(axe.source);
  assert.deepEqual(await ada.page.evaluate(async () => (await axe.run({ preload: false })).violations), []);
  await answer("s3cret sea");
  await ada.sees("#ready");
  const traces = () => [location.href, JSON.stringify(history.state), document.body.textContent];
  assert.doesNotMatch((await ada.page.evaluate(traces)).join(), /s3cret/);

  const link = await ada.invite(server.url);
  await (await stage.player("Bob")).join(link);

  stage.expectOutage();
  await server.kill();
  server.flags = ["--create-password=calm"];
  await server.start();
  await ada.open(server.url);
  await ada.press("#play-friend");
  await ada.reads("#password-reason", "password has changed");
  await ada.keys("Escape");
  await ada.press("#play-friend");
  await answer("calm");
  await ada.sees("#invitation");
  const stored = await ada.page.evaluate(() => localStorage.getItem("battleship:/:password"));
  assert.equal(stored, '{"text":"calm","format":1}');
});
