// One seat's player on the public protocol, who can leave and come back.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { until } from "./waiting.js";

export class Peer {
  token = randomUUID();
  device = randomUUID();
  /** The latest. */
  view;
  #socket;
  #answers = new Map();
  #lastId = 0;

  constructor(server, nick) {
    Object.assign(this, { server, nick });
  }

  /** Two at their servers, in a battle on a small grid. It is the first one's turn, and each ship lies from A1 to C1. */
  static async battle(server, otherServer = server) {
    const [ada, bob] = [new Peer(server, "Ada"), new Peer(otherServer, "Bob")];
    await ada.create();
    await bob.join(ada.view.code);
    await ada.place();
    await bob.place();
    if (!bob.isDue()) {
      return [ada, bob];
    }
    await bob.fire("H8");
    await until("Ada's turn", () => ada.isDue());
    return [ada, bob];
  }

  isDue() {
    return this.view.turn === this.view.seat;
  }

  /** Gives the answer, which may be an error. */
  async ask(message) {
    if (!this.#socket) {
      this.#socket = new WebSocket(`ws://127.0.0.1:${this.server.port}/ws`);
      this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
      await once(this.#socket, "open");
    }
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ ...message, id }));
    return until(`the answer to ${message.type}`, () => this.#answers.get(id));
  }

  async do(message) {
    const answer = await this.ask(message);
    assert.notEqual(answer.type, "error", answer.message);
  }

  #hear(message) {
    this.view = message.view ?? this.view;
    this.#answers.set(message.id, message);
  }

  #key(code = this.view.code) {
    return { protocol: 1, code, token: this.token, device: this.device };
  }

  create(more = {}) {
    return this.do({ type: "create", ...this.#key(null), nick: this.nick, rules: { size: 8, fleet: [3] }, ...more });
  }

  join(code) {
    return this.do({ type: "join", ...this.#key(code), nick: this.nick });
  }

  place() {
    return this.do({ type: "place", ships: [{ at: "A1", dir: "h" }] });
  }

  async fire(...cells) {
    for (const at of cells) {
      await this.do({ type: "fire", at });
    }
  }

  /** Gives the answer's type, or its code if it is an error. */
  async subscribe(subscription, endpoint) {
    const { type, code } = await this.ask({ type: "subscribe", ...this.#key(), subscription, endpoint });
    return code ?? type;
  }

  /** Returns once the other player knows it, if there is one. */
  async leave(other) {
    await this.do({ type: "leave" });
    await until("the absence", () => !other?.view.players[this.view.seat].online);
  }
}
