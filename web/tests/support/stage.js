// All that one test starts: servers, terminals and devices. It watches them for faults, and ends them.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { Bot } from "./bot.js";
import { Player } from "./player.js";
import { onPath, Program, Server, Terminal } from "./programs.js";
import { Relay } from "./proxy.js";
import { PATIENCE_MS } from "./waiting.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1440, height: 900 } };

/** Flags that keep Chromium from calling any other host. */
export const STAY_AT_HOME = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--no-proxy-server",
  "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP *.lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** The address bar's own pages take 1.5 s of CPU for each player. */
const UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"];

/** Only one list of features counts, so ours must also name those that Playwright turns off. */
const PLAYWRIGHTS_FEATURES = [
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "LensOverlay",
  "MediaRouter",
  "PaintHolding",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "OptimizationHints",
  "NetworkTimeServiceQuerying",
  "AimEnabled",
  "PreconnectToSearch",
];

export function launchChromium() {
  const features = `--disable-features=${[...UNUSED_FEATURES, ...PLAYWRIGHTS_FEATURES]}`;
  // A context's own leave to ignore a test's certificate does not reach a service worker.
  const args = [...STAY_AT_HOME, features, "--ignore-certificate-errors"];
  return chromium.launch({ executablePath: onPath("chromium"), args });
}

export class Stage {
  /** Console errors, which include breaches of the security policy, and requests to other hosts. */
  #faults = [];
  #tolerated = [];
  #endings = [];

  constructor(browser) {
    this.browser = browser;
  }

  /** The last one given is the first to run. */
  atEnd(ending) {
    this.#endings.unshift(ending);
  }

  folder() {
    const folder = mkdtempSync(join(tmpdir(), "battleship-web-"));
    this.atEnd(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
    return folder;
  }

  async server(flags = [], { folder = this.folder(), binary, env } = {}) {
    const server = Object.assign(new Server(folder, flags, binary), { env });
    this.atEnd(() => server.kill());
    await server.start();
    return server;
  }

  /** Gives the URL of an empty database. */
  async postgres() {
    const announce = 'echo "postgres://$PGUSER:$PGPASSWORD@127.0.0.1:$PGPORT/$PGDATABASE"; read -r until_done';
    const postgres = this.program("pg_virtualenv", ["-t", "sh", "-c", announce]);
    this.atEnd(async () => {
      postgres.type("");
      await postgres.ended;
    });
    const [url] = await postgres.says(/postgres:\/\/\S+(?=\n)/);
    return url;
  }

  terminal(...args) {
    const terminal = new Terminal(this.folder(), args);
    this.atEnd(() => terminal.kill());
    return terminal;
  }

  async bot(server, code, nick) {
    const bot = new Bot(server, code, nick);
    this.atEnd(() => bot.leave());
    await bot.admitted();
    return bot;
  }

  program(command, args, options) {
    const program = new Program(command, args, options);
    this.atEnd(() => program.kill());
    return program;
  }

  async relay(server) {
    const relay = new Relay(server.port);
    await relay.start();
    this.atEnd(() => relay.stop());
    return relay;
  }

  /** A player on a device of their own. Motion is off unless asked for, since drawing it is slow. */
  async player(nick, device = PHONE) {
    const context = await this.browser.newContext({ locale: "en-GB", reducedMotion: "reduce", ...device });
    this.atEnd(() => context.close());
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("page", (page) => this.#watch(page));
    return new Player(await context.newPage(), nick, device.hasTouch ? "touch" : "mouse");
  }

  /** From now on, the browser may report that it could not connect. */
  expectOutage() {
    this.tolerate(/net::ERR_|WebSocket connection to|status of 404 .*\/static\//);
  }

  /** From now on, a console error like this is no fault. */
  tolerate(pattern) {
    this.#tolerated.push(pattern);
  }

  #watch(page) {
    page.on("pageerror", (error) => this.#faults.push(error.stack || error.message));
    page.on("console", (message) => {
      const report = `${message.text()} (${message.location().url})`;
      if (message.type() === "error" && !this.#tolerated.some((pattern) => pattern.test(report))) {
        this.#faults.push(report);
      }
    });
    const ownHosts = new Set();
    const checkHost = (url) => {
      if (!ownHosts.has(new URL(url).host)) {
        this.#faults.push(`A request to another host: ${url}`);
      }
    };
    page.on("request", (request) => {
      if (request.isNavigationRequest()) {
        ownHosts.add(new URL(request.url()).host);
      }
      checkHost(request.url());
    });
    page.on("websocket", (socket) => checkHost(socket.url()));
  }

  /** Runs `script`, ends all that it started, and fails if a page has shown a fault. */
  async run(script) {
    try {
      return await script(this);
    } finally {
      const faults = [...this.#faults];
      for (const ending of this.#endings) {
        try {
          await ending();
        } catch (fault) {
          faults.push(fault.message);
        }
      }
      assert.deepEqual(faults, []);
    }
  }
}
