// The real programs: the server, and the terminal client on a pipe.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { eventually } from "./waiting.js";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));

/** A program of this workspace, as `cargo build --workspace --bins` leaves it. */
export function built(name) {
  const path = resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", "debug", name);
  accessSync(path);
  return path;
}

export function onPath(name) {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  return candidates.find(existsSync) ?? assert.fail(`${name} is not on the PATH`);
}

export class Program {
  /** Both of its outputs, so far. */
  output = "";
  #readUpTo = 0;

  constructor(command, args, { cwd, env } = {}) {
    // A group of its own, so that its children can be ended with it.
    this.child = spawn(command, args, { cwd, env: { ...process.env, ...env }, detached: true });
    this.ended = new Promise((resolve) => this.child.on("exit", resolve));
    this.child.stdin.on("error", () => {});
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        this.output += text;
      });
    }
  }

  /** Waits for a match in what has not been matched yet. */
  says(pattern) {
    return eventually(() => {
      const match = pattern.exec(this.output.slice(this.#readUpTo));
      assert.ok(match, `${this.child.spawnfile} never said ${pattern}:\n${this.output}`);
      this.#readUpTo += match.index + match[0].length;
      return match;
    });
  }

  type(line) {
    this.child.stdin.write(`${line}\n`);
  }

  async kill(signal = "SIGKILL") {
    if (this.child.exitCode === null && this.child.signalCode === null) {
      process.kill(-this.child.pid, signal);
    }
    await this.ended;
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  }
}

export class Server {
  port = 0;

  constructor(folder, flags, binary = built("battleship-server")) {
    this.folder = folder;
    this.flags = flags;
    this.binary = binary;
  }

  /** After a `kill`, it comes back on the same port, with the same database. */
  async start() {
    // A busy disk must not pass for a broken store.
    const flags = [`--listen=127.0.0.1:${this.port}`, "--log-format=json", "--store-timeout=60s", ...this.flags];
    this.program = new Program(this.binary, flags, { cwd: this.folder, env: this.env });
    const [, port] = await this.program.says(/"address":"127\.0\.0\.1:(\d+)"/);
    this.port = Number(port);
  }

  /** Not localhost, which browsers trust with features that a LAN's plain http lacks. */
  get url() {
    return `http://lan.test:${this.port}/`;
  }

  async kill() {
    await this.program.kill();
    assert.doesNotMatch(this.program.output, /panicked/);
  }
}

/** `battleship` in plain lines, as Tom. */
export class Terminal extends Program {
  constructor(folder, args) {
    super(built("battleship"), [...args, "--nick=Tom", "--lang=en", "--mute"], { env: { BATTLESHIP_HOME: folder } });
  }

  /** Sends a random fleet, and gives its cells. */
  async placeFleet() {
    await this.says(/Place your/);
    this.type("random");
    const [fleet] = await this.says(/Your fleet: .*\n/);
    return cellsOfFleet(fleet);
  }
}

/** The cells in a list of ships, such as "carrier, A1 to A5". */
export function cellsOfFleet(listing) {
  return [...listing.matchAll(/([A-L])(\d+) to ([A-L])(\d+)/g)].flatMap(cellsOfSpan);
}

function cellsOfSpan([, firstLetter, firstRow, lastLetter, lastRow]) {
  const cells = [];
  for (let letter = firstLetter.charCodeAt(0); letter <= lastLetter.charCodeAt(0); letter++) {
    for (let row = Number(firstRow); row <= Number(lastRow); row++) {
      cells.push(String.fromCharCode(letter) + row);
    }
  }
  return cells;
}

/** For programs that cannot say which port they took when given 0. */
export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
