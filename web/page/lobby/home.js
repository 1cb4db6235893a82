// The home page: new games, joining by code, and the player's own games.

/** @import { Failure, Found, Frame, Keepsake, NewGame, PasswordOffer, WayIn } from "../frames.js" */
/** @import { SavedSeat } from "../shell/storage.js" */
import { showAndAnnounce } from "../shell/announcer.js";
import { byId, closeDialogs, findAll, make, phrase, showScreen, showText } from "../shell/dom.js";
import * as link from "../shell/link.js";
import { settings } from "../shell/settings.js";
import { go, language, newToken } from "../shell/site.js";
import { namesOf, read, savedPassword, savedRecords, savedSeats, saveSeat } from "../shell/storage.js";
import { askForPassword } from "./password.js";
import { withRules } from "./rules.js";

/** The tag of the look at a typed code. A seat's tag is its place in `seats`, from 1. */
const TYPED_CODE = 0;
const MOST_LISTED = 30;
const REFRESH_MS = 15_000;

/** @type {{seat: SavedSeat, row: HTMLElement}[]} */
let seats = [];
/** A code whose look has had no answer yet. */
let typedCode = "";
let isListening = false;

/** @param {Failure} [failure] */
export function showHome(failure) {
  showScreen("home", () => byId("lobby-title"));
  document.title = phrase("title");
  showAndAnnounce("home-error", failure?.text ?? "");
  byId("open-records").hidden = namesOf("record").length === 0 && !read("tally");
  const open = savedSeats().filter((seat) => !seat.closed);
  seats = open.slice(0, MOST_LISTED).map((seat) => ({ seat, row: seatRow(seat) }));
  byId("games-list").replaceChildren(...seats.map(({ row }) => row));
  byId("games").hidden = seats.length === 0;
  for (const button of findAll("#home button", HTMLButtonElement)) {
    button.disabled = false;
  }
  listen();
}

function listen() {
  isListening = true;
  link.listen({ opened: lookAtAll, received });
}

function lookAtAll() {
  for (const [index, { seat, row }] of seats.entries()) {
    if (row.isConnected) {
      link.send({ type: "look", tag: index + 1, code: seat.code, token: seat.token });
    }
  }
  lookAtTypedCode();
}

function lookAtTypedCode() {
  if (typedCode) {
    link.send({ type: "look", tag: TYPED_CODE, code: typedCode, token: null });
  }
}

/** @param {Frame} frame */
function received({ found, recount }) {
  if (recount) {
    import("../shell/tally.js").then((tally) => tally.keep(recount));
  } else if (found?.tag === TYPED_CODE) {
    joinTyped(found);
  } else if (found) {
    describeSeat(found);
  }
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {() => void} open
 */
function listRow(title, detail, open) {
  const button = make("button", "", make("b", "", title), " ", make("span", "small", detail));
  button.addEventListener("click", open);
  return make("li", "", button);
}

/** @param {SavedSeat} seat */
function seatRow({ code, nick, token }) {
  return listRow(code, "", () => go(code, { type: "join", nick, token, code }));
}

/** @param {Found} found */
function describeSeat(found) {
  const listed = seats[found.tag - 1];
  if (!listed || found.room === "unavailable") {
    return;
  }
  const { seat, row } = listed;
  if (found.room === "unknown" || found.room === "over") {
    saveSeat(seat, true);
  }
  // A game that ended meanwhile stays for this visit, so that the player learns how.
  if (found.room === "unknown") {
    row.remove();
    byId("games").hidden = !byId("games-list").hasChildNodes();
    return;
  }
  const [title, detail] = row.querySelectorAll("b, span");
  title?.replaceChildren(found.title);
  const code = make("span", "", seat.code);
  code.setAttribute("role", "img");
  code.setAttribute("aria-label", found.spelled);
  detail?.replaceChildren(`${found.state} · `, code);
  row.classList.toggle("my-move", found.isMyMove);
  putMyMovesFirst();
}

function putMyMovesFirst() {
  const list = byId("games-list");
  const rank = (/** @type {Element} */ row) => (row.classList.contains("my-move") ? 0 : 1);
  const rows = [...list.children].sort((one, other) => rank(one) - rank(other));
  const focused = document.activeElement;
  if (rows.some((row, index) => row !== list.children[index])) {
    list.replaceChildren(...rows);
    // An element that is moved loses the focus.
    if (focused instanceof HTMLElement && list.contains(focused)) {
      focused.focus();
    }
  }
}

/** @param {Found} found */
function joinTyped({ room, code, state }) {
  typedCode = "";
  if (!code) {
    showAndAnnounce("home-error", state);
  } else if (room === "open" && !savedSeats().some((seat) => seat.code === code)) {
    knock({ type: "join", nick: settings.nick, token: newToken(), code });
  } else {
    go(code);
  }
}

/**
 * @param {WayIn} way
 * @param {(failure: Failure) => void} [onTurnedAway]
 */
async function knock(way, onTurnedAway = showHome) {
  showText("home-error", "");
  isListening = false;
  const { enter } = await import("../game/game.js");
  enter(way, onTurnedAway);
}

/** @param {string | null} computer Its level. */
function create(computer) {
  withRules((rules) => start({ nick: settings.nick, rules, computer }, savedPassword()));
}

/**
 * @param {NewGame} game
 * @param {PasswordOffer} password
 */
function start(game, password) {
  knock({ type: "create", ...game, token: newToken(), password }, (failure) => {
    if (failure.cause === "password") {
      listen();
      askForPassword(failure.text, (typed) => start(game, typed));
    } else {
      closeDialogs();
      showHome(failure);
    }
  });
}

/** @param {Keepsake} keepsake */
function recordRow(keepsake) {
  const { players, seat, winner, finished_at } = keepsake.record;
  const opponent = players?.[1 - seat];
  const other = opponent?.computer ? phrase("computer") : (opponent?.nick ?? "");
  const title = phrase(winner === seat ? "recordWon" : "recordLost", { other });
  const when = new Date(finished_at ?? 0).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  return listRow(title, when, async () => {
    isListening = false;
    const { replay } = await import("../game/game.js");
    replay(keepsake, showHome);
  });
}

byId("play-friend").addEventListener("click", () => create(null));
byId("play-computer").addEventListener("click", () => create(settings.level));
byId("code-form").addEventListener("submit", (event) => {
  event.preventDefault();
  showText("home-error", "");
  typedCode = byId("code", HTMLInputElement).value.slice(0, 500);
  lookAtTypedCode();
});
byId("records-dialog").addEventListener("opening", () => {
  byId("records-list").replaceChildren(...savedRecords().map(recordRow));
  import("../shell/tally.js").then((tally) => tally.count());
});
setInterval(() => {
  if (isListening && !document.hidden && document.body.dataset.screen === "home") {
    lookAtAll();
  }
}, REFRESH_MS);
