// Stand-ins for Tailscale Funnel and Cloudflare's quick tunnel, neither of which a test can reach.
//
// Both end HTTPS, keep `Host`, and pass on HTTP/1.1 from this machine. Funnel's headers are those of
// `addProxyForwardedHeaders` in Tailscale's ipn/ipnlocal/serve.go. Cloudflare's, and its limit, are from its manual.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request as ask } from "node:http";
import { createSecureServer } from "node:http2";
import { join } from "node:path";
import { selfSigned } from "./gateways.js";
import { REPOSITORY } from "./programs.js";
import { PHONE } from "./stage.js";

export const FUNNEL = {
  name: "funnel",
  mostInFlight: Number.POSITIVE_INFINITY,
  headers: (sent, visitor) => ({
    "x-forwarded-for": visitor,
    "x-forwarded-host": sent.host,
    "x-forwarded-proto": "https",
    "tailscale-funnel-request": "?1",
  }),
};

export const QUICK_TUNNEL = {
  name: "quick-tunnel",
  mostInFlight: 200,
  headers: (sent, visitor) => ({
    "x-forwarded-for": [sent["x-forwarded-for"] ?? [], visitor].flat().join(","),
    "x-forwarded-proto": "https",
    "cf-connecting-ip": visitor,
  }),
};

/** The server's flags in the manual's recipe, besides `--listen`. */
export function recipeFlags() {
  const manual = readFileSync(join(REPOSITORY, "docs/internet.md"), "utf8");
  const [, flags] = /^battleship-server --listen 127\.0\.0\.1:7878 (.*)/m.exec(manual);
  return flags.split(" ");
}

/** Every browser here comes from loopback, so it names the address that the tunnel is to see. */
export function phoneAt(address, more = {}) {
  return { ...PHONE, ignoreHTTPSErrors: true, userAgent: `Mozilla/5.0 (visitor ${address})`, ...more };
}

export class Tunnel {
  #sockets = new Set();
  #inFlight = 0;

  /** Each has an address of its own. */
  static async open(stage, server, kind = FUNNEL) {
    const { certificate, key } = selfSigned(stage, "lan.test");
    const edge = createSecureServer({ cert: readFileSync(certificate), key: readFileSync(key), allowHTTP1: true });
    const tunnel = Object.assign(new Tunnel(), { server, kind, edge });
    edge.on("connection", (socket) => tunnel.#sockets.add(socket));
    edge.on("request", (request, response) => tunnel.#passOn(request, response));
    edge.on("upgrade", (request, socket) => tunnel.#splice(request, socket));
    await once(edge.listen(0, "127.0.0.1"), "listening");
    tunnel.url = `https://${kind.name}.lan.test:${edge.address().port}/`;
    stage.atEnd(() => tunnel.close());
    return tunnel;
  }

  close() {
    this.edge.close();
    for (const socket of this.#sockets) {
      socket.destroy();
    }
  }

  #forward({ url, headers }) {
    const plain = Object.entries(headers).filter(([name]) => !name.startsWith(":"));
    const sent = { host: headers[":authority"], ...Object.fromEntries(plain) };
    const [, visitor = "203.0.113.1"] = /visitor ([\d.]+)/.exec(sent["user-agent"]) ?? [];
    const all = { ...sent, ...this.kind.headers(sent, visitor) };
    return ask({ host: "127.0.0.1", port: this.server.port, path: url, headers: all, agent: false }).end();
  }

  #passOn(request, response) {
    if (this.#inFlight >= this.kind.mostInFlight) {
      return response.writeHead(429).end();
    }
    this.#count(response);
    const forwarded = this.#forward(request);
    forwarded.on("error", () => response.headersSent || response.writeHead(502).end("Bad Gateway"));
    forwarded.on("response", (answer) => {
      const { connection: _, ...headers } = answer.headers;
      answer.pipe(response.writeHead(answer.statusCode, headers));
    });
  }

  #splice(request, browser) {
    this.#count(browser);
    const forwarded = this.#forward(request);
    browser.on("error", () => {});
    forwarded.on("error", () => browser.end("HTTP/1.1 502 Bad Gateway\r\n\r\n"));
    forwarded.on("response", ({ statusCode }) => browser.end(`HTTP/1.1 ${statusCode} Refused\r\n\r\n`));
    forwarded.on("upgrade", ({ headers }, server, early) => {
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      browser.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
      browser.write(early);
      browser.pipe(server).pipe(browser);
      server.on("error", () => browser.destroy());
      browser.on("close", () => server.destroy());
    });
  }

  #count(exchange) {
    this.#inFlight++;
    exchange.on("close", () => this.#inFlight--);
  }
}
