// The list of the player's games.

/** @import { Removal, Row } from "../channel.js" */
/** @import { SavedSeat } from "../shell/seats.js" */
import { announce } from "../shell/announcer.js";
import { ask, byId, make, phrase, verbatim } from "../shell/dom.js";
import * as link from "../shell/link.js";
import { isOlder, savedSeat, savedSeats, storedParts } from "../shell/seats.js";
import { go } from "../shell/site.js";
import { namesOf } from "../shell/storage.js";
import { count, hasResults } from "../shell/tally.js";

/** So many inquiries are under way at once, each after a pause, which keeps within a server's limit on messages. */
const AT_ONCE = 6;
const PAUSE_MS = 50;

const list = byId("games-list");

/** By token. @type {Map<string, HTMLElement>} */
const rows = new Map();
/** The seats that this round has yet to ask about. @type {SavedSeat[]} */
let unasked = [];
let unanswered = 0;
/** How many results were stored when the tally was last worded. */
let resultsCounted = -1;

/** Shows the seats as they were stored. */
export function showGames() {
  rows.clear();
  const listed = savedSeats().filter((seat) => !seat.closed);
  list.replaceChildren(...listed.map(rowOf));
  tidy();
}

/** Asks how each game stands. */
export function inquireAll() {
  unasked = savedSeats().filter((seat) => !seat.closed || !isOlder(seat, seat.inquireForMs));
  unasked.sort((one, other) => Number(one.closed) - Number(other.closed));
  unanswered = unasked.length;
  for (const seat of unasked.splice(0, AT_ONCE)) {
    inquire(seat);
  }
  countIfDone();
}

/** Leaves the rest of a round unasked. */
export function stopInquiring() {
  unasked = [];
}

/** @param {SavedSeat | undefined} seat @param {Removal | null} [removal] */
function inquire(seat, removal) {
  if (seat) {
    const { code, token, nick, device } = seat;
    link.send({ type: "inquire", key: { code, token, nick, device }, stored: storedParts(seat), removal });
  }
}

function countIfDone() {
  const results = namesOf("result").length;
  if (unanswered <= 0 && results !== resultsCounted && hasResults()) {
    resultsCounted = results;
    count();
  }
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {() => void} open
 */
export function listRow(title, detail, open) {
  const button = make("button", "", make("b", "", title), " ", make("span", "small", detail));
  button.addEventListener("click", open);
  return make("li", "row", button);
}

/** @param {SavedSeat} seat */
function rowOf({ code, nick, token }) {
  const row = rows.get(token) ?? listRow(code, "", () => go(code, { type: "join", nick, token, code }));
  rows.set(token, row);
  return row;
}

/** Takes the answer to an inquiry, whose seat has been stored already. @param {Row} answer */
export function describeGame(answer) {
  const seat = savedSeat(answer.token);
  if (seat && !seat.closed) {
    fill(rowOf(seat), seat, answer);
  } else {
    rows.get(answer.token)?.remove();
    rows.delete(answer.token);
  }
  tidy();
  unanswered--;
  countIfDone();
  setTimeout(() => inquire(unasked.shift()), PAUSE_MS);
}

/** @param {HTMLElement} row @param {SavedSeat} seat @param {Row} answer */
function fill(row, seat, { title, state, spelled, isMyMove, removal, question }) {
  const [heading, detail] = row.querySelectorAll("b, span");
  heading?.replaceChildren(title ?? seat.code);
  const code = verbatim(seat.code);
  code.setAttribute("role", "img");
  code.setAttribute("aria-label", spelled);
  detail?.replaceChildren(`${state} ·\u00a0`, code);
  row.classList.toggle("my-move", isMyMove);

  const remover = /** @type {HTMLElement} */ (row.children[1] ?? row.appendChild(make("button", "round", "×")));
  const remove = () => {
    inquire(savedSeat(seat.token), removal);
    announce(phrase("removed"));
    byId("lobby-title").focus({ preventScroll: true });
  };
  remover.hidden = !removal;
  remover.dataset.once = "";
  const other = `${title ?? ""} ${spelled}`;
  remover.setAttribute("aria-label", phrase(removal === "cancel" ? "cancelGame" : "removeGame", { other }));
  remover.onclick = () => (question ? ask(question, remove) : remove());
}

/** Puts the games that wait for the player first. */
function tidy() {
  const rank = (/** @type {Element} */ row) => (row.classList.contains("my-move") ? 0 : 1);
  const sorted = [...rows.values()].sort((one, other) => rank(one) - rank(other));
  const focused = document.activeElement;
  if (sorted.some((row, index) => row !== list.children[index])) {
    list.replaceChildren(...sorted);
    // An element that is moved loses the focus.
    if (focused instanceof HTMLElement && list.contains(focused)) {
      focused.focus();
    }
  }
  byId("games").hidden = rows.size === 0;
  byId("open-records").hidden = namesOf("record").length === 0 && !hasResults();
}
