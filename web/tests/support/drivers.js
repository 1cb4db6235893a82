// Firefox and WebKitGTK, each behind the same few WebDriver commands.

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { freePort } from "./programs.js";
import { eventually, until } from "./waiting.js";

const FIREFOX_PREFERENCES = {
  "marionette.port": 0,
  "network.dns.localDomains": "lan.test",
  "network.proxy.type": 0,
  "dom.security.https_first": false,
};

/** Firefox speaks WebDriver itself, as Marionette: each message is `LENGTH:JSON`. */
export async function startFirefox(stage) {
  const profile = stage.folder();
  const lines = Object.entries(FIREFOX_PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  stage.program("firefox-esr", ["--headless", "--marionette", "--profile", profile], { env: { HOME: profile } });
  const port = await until("Firefox", () => Number(readFileSync(join(profile, "MarionetteActivePort"), "utf8")));
  const socket = connect(port, "127.0.0.1");
  stage.atEnd(() => socket.destroy());

  let unread = Buffer.alloc(0);
  async function receive() {
    for (;;) {
      const start = unread.indexOf(":") + 1;
      const end = start + Number(unread.subarray(0, start - 1));
      if (start > 0 && unread.length >= end) {
        const message = JSON.parse(unread.subarray(start, end));
        unread = unread.subarray(end);
        return message;
      }
      await once(socket, "data");
    }
  }
  socket.on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
  });

  let count = 0;
  async function command(name, parameters) {
    const text = JSON.stringify([0, ++count, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = await receive();
    if (error) {
      throw new Error(`${name}: ${error.message}`);
    }
    return result?.value;
  }

  const _greeting = await receive();
  await command("NewSession", {});
  return {
    host: "lan.test",
    navigate: (url) => command("Navigate", { url }),
    execute: (script, args) => command("ExecuteScript", { script, args }),
    perform: (actions) => command("PerformActions", { actions }),
    screenshot: () => command("TakeScreenshot", { full: false }),
  };
}

export async function startWebKit(stage) {
  const screen = stage.program("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]);
  // Asked nicely, it takes its socket away with it.
  stage.atEnd(() => screen.kill("SIGTERM"));
  const [, display] = await screen.says(/^(\d+)\n/m);
  const port = await freePort();
  const env = { DISPLAY: `:${display}`, HOME: stage.folder(), LANG: "C.UTF-8", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  stage.program("WebKitWebDriver", [`--port=${port}`], { env });

  async function request(path, body) {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, options);
    const { value } = await response.json();
    if (!response.ok) {
      throw new Error(`${path}: ${value.error} ${value.message}`);
    }
    return value;
  }

  await eventually(() => request("status"));
  const { sessionId } = await request("session", { capabilities: {} });
  const command = (path, body) => request(`session/${sessionId}/${path}`, body);
  return {
    // It has no way to map a name.
    host: "127.0.0.1",
    navigate: (url) => command("url", { url }),
    execute: (script, args) => command("execute/sync", { script, args }),
    perform: (actions) => command("actions", { actions }),
    screenshot: () => command("screenshot"),
  };
}
