// What stands between a browser and the server: it can add a prefix, go dead, and count bytes.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Relay {
  /** Bytes on the wire, headers and WebSocket frames included, sounds aside. */
  bytes = { down: 0, up: 0 };
  /** The same, as they stood when the first shot's result had gone to the browser. */
  bytesToFirstShot;
  /** Changes a request's path. An answer of `undefined` refuses the request. */
  rewrite = (path) => path;
  #pairs = new Set();
  #listener = createServer({ noDelay: true }, (browser) => this.#carry(browser));

  constructor(serverPort) {
    this.serverPort = serverPort;
  }

  async start() {
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://lan.test:${this.#listener.address().port}/`;
  }

  /** Open WebSockets stay open and carry nothing, as after a phone's sleep. New ones work. */
  deaden() {
    for (const pair of this.#pairs) {
      pair.isDead = pair.path.includes("/ws?");
    }
  }

  /** Open WebSockets still reach the server, but bring nothing back. New ones work. */
  loseAnswers() {
    for (const pair of this.#pairs) {
      pair.isDeaf = pair.path.includes("/ws?");
    }
  }

  /** Closes every connection. */
  cut() {
    for (const { browser, server } of this.#pairs) {
      browser.destroy();
      server.destroy();
    }
    this.#pairs.clear();
  }

  /** Closes every connection, and refuses the requests that `isRefused`, until it comes back. */
  goDown(isRefused = () => true) {
    this.rewrite = (path) => (isRefused(path) ? undefined : path);
    this.cut();
  }

  comeBack() {
    this.rewrite = (path) => path;
  }

  stop() {
    this.#listener.close();
    this.cut();
  }

  #carry(browser) {
    const server = connect({ port: this.serverPort, host: "127.0.0.1", noDelay: true });
    const pair = { browser, server, path: "", isDead: false };
    this.#pairs.add(pair);
    browser.on("data", (bytes) => this.#passUp(pair, bytes));
    server.on("data", (bytes) => this.#pass(pair, "down", bytes));
    browser.on("close", () => pair.isDead || server.end());
    server.on("close", () => pair.isDead || browser.end());
    browser.on("error", () => {});
    server.on("error", () => {});
  }

  /** The page only ever GETs, and a browser writes a request in one piece. */
  #passUp(pair, bytes) {
    const [, path, rest] = /^GET (\S+)(.*)/s.exec(bytes.toString("latin1")) ?? [];
    if (!path) {
      return this.#pass(pair, "up", bytes);
    }
    pair.path = path;
    const rewritten = this.rewrite(path);
    if (rewritten === undefined) {
      pair.browser.end("HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n");
    } else {
      this.#pass(pair, "up", Buffer.from(`GET ${rewritten}${rest}`, "latin1"));
    }
  }

  #pass(pair, direction, bytes) {
    if (!pair.isDead && !(pair.isDeaf && direction === "down")) {
      this.bytes[direction] += pair.path.endsWith(".wav") ? 0 : bytes.length;
      if (bytes.includes('"impacts":[{"side":"far"')) {
        this.bytesToFirstShot ??= { ...this.bytes };
      }
      (direction === "up" ? pair.server : pair.browser).write(bytes);
    }
  }
}
