// A pupil's bot in a tournament, which knows only the public protocol.

import { randomUUID } from "node:crypto";
import { until } from "./waiting.js";

const REDIAL_MS = 200;

export class Bot {
  /** The tournament, as it was last told. */
  state;
  /** How many shots it fires in a game. With none left it waits, and the clock runs. */
  shots = Number.POSITIVE_INFINITY;
  #token = randomUUID();
  #socket;
  #room;
  #answered;
  #hasLeft = false;

  constructor(server, code, nick) {
    Object.assign(this, { server, code, nick });
    this.#dial();
  }

  admitted() {
    return until(`${this.nick}'s place`, () => this.state);
  }

  leave() {
    this.#hasLeft = true;
    this.#socket.close();
  }

  #dial() {
    const socket = new WebSocket(`ws://127.0.0.1:${this.server.port}/ws`);
    const redial = () => {
      socket.onclose = socket.onerror = null;
      setTimeout(() => this.#hasLeft || this.#dial(), REDIAL_MS);
    };
    socket.onclose = socket.onerror = redial;
    socket.onopen = () => this.#enter("join_tournament", this.code);
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket = socket;
    this.#room = undefined;
  }

  #enter(type, code) {
    this.#send({ type, protocol: 1, code, token: this.#token, nick: this.nick });
  }

  #send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  #hear(message) {
    if (message.type === "tournament") {
      this.state = message;
      if (message.game && message.game !== this.#room) {
        this.#room = message.game;
        this.#answered = undefined;
        this.#enter("join", message.game);
      }
    } else if (message.type === "update" && message.seq !== this.#answered) {
      this.#answered = message.seq;
      this.#play(message.view);
    }
  }

  /** Its ships lie on every other row from A1, and it fires in reading order. */
  #play({ phase, seat, turn, players, rules }) {
    if (phase === "placing" && !players[seat].placed) {
      this.#send({ type: "place", ships: rules.fleet.map((_, index) => ({ at: `A${2 * index + 1}`, dir: "h" })) });
    } else if (phase === "battle" && turn === seat) {
      const marks = players[1 - seat].grid.join("");
      const index = marks.indexOf(".");
      const at = String.fromCharCode(65 + (index % rules.size)) + (Math.floor(index / rules.size) + 1);
      if (index < this.shots) {
        this.#send({ type: "fire", at });
      }
    }
  }
}
