// The page of an invitation. Only a press of a button takes a seat: chat programs load links too.

/** @import { Failure, RoomInfo, WayIn } from "../channel.js" */
import { announce, showAndAnnounce } from "../shell/announcer.js";
import { byId, make, phrase, showScreen, showText } from "../shell/dom.js";
import * as link from "../shell/link.js";
import { savedSeats } from "../shell/seats.js";
import { settings } from "../shell/settings.js";
import { go, newToken } from "../shell/site.js";

let code = "";
/** Of the latest look. */
let tag = -1;
/** The seat in a private link, once the server has vouched for it. @type {string | null} */
let movingToken = null;
/** Why this tab was put out of the game, or not let in. @type {Failure | undefined} */
let failure;

/**
 * @param {string} invited The code in the address, which may be mistyped.
 * @param {Failure} [why] Why this tab has just been put out of that game.
 */
export function showDoor(invited, why) {
  code = invited;
  movingToken = null;
  showScreen("door", () => byId("lobby-title"));
  showText("door-title", phrase("invited"));
  showText("door-rules", "");
  listen(why);
  // Until it is known what a private link is worth, joining could take the other seat.
  offer(location.hash ? "unavailable" : "open", []);
  byId("join", HTMLButtonElement).disabled = false;
}

/** For a player who has asked for their seat. @param {string} text */
export function showWaiting(text) {
  showScreen("door", () => byId("lobby-title"));
  document.documentElement.classList.remove("returning");
  if (text !== byId("door-text").textContent) {
    offer("unavailable", []);
    showAndAnnounce("door-text", text);
  }
}

/** @param {Failure | undefined} why */
function listen(why) {
  failure = why;
  showAndAnnounce("door-error", why && why.cause !== "unknown" && why.cause !== "full" ? why.text : "");
  link.listen({
    opened: () => {
      tag = link.look(`x/${code}${location.hash}`);
    },
    received: ({ found }) => found?.tag === tag && describe(found),
  });
}

/** @param {RoomInfo} found */
function describe(found) {
  if (found.room === "unavailable") {
    return showAndAnnounce("door-error", found.state);
  }
  const title = { unknown: phrase("noSuchGame"), cut_short: phrase("linkCutShort") }[String(found.room)];
  code = found.code ?? code;
  movingToken = found.token;
  showText("door-title", title ?? found.title);
  showText("door-rules", found.rules.join(" "));
  offer(found.room, found.lostSeats);
  if (found.room.endsWith("tournament") && !movingToken) {
    showText("door-text", failure ? "" : found.state);
  }
  if (title) {
    showText("door-text", failure?.cause === "unknown" ? failure.text : found.state);
  }
  announce(`${byId("door-title").textContent} ${byId("door-text").textContent}`);
}

/** @param {RoomInfo["room"]} room @param {RoomInfo["lostSeats"]} lostSeats */
function offer(room, lostSeats) {
  const isTournament = room.endsWith("tournament");
  const exists = room === "open" || room === "full" || room === "over" || isTournament;
  const hasMoved = failure?.cause === "replaced";
  const hasSeat = Boolean(ownSeat()) && !movingToken && (hasMoved || !failure);
  const mayJoin = ((room === "open" || room === "tournament") && !hasMoved) || Boolean(movingToken);
  byId("door-form").hidden = !mayJoin;
  byId("door-name-field").hidden = Boolean(movingToken);
  byId("play-here").hidden = !(exists && hasSeat);
  byId("watch").hidden = !exists || (mayJoin && room !== "tournament");
  byId("watch").classList.toggle("primary", !hasSeat && !mayJoin);
  byId("door").classList.toggle("tournament", isTournament);
  byId("door-name", HTMLInputElement).required = isTournament && !movingToken;
  byId("door-home").className = exists || room === "unavailable" ? "quiet" : "primary large";
  byId("lost-seats").replaceChildren(...(hasSeat || mayJoin ? [] : lostSeats).map(askButton));
  showText("door-text", exists && !hasMoved ? explanation(room, hasSeat) : "");
}

/**
 * @param {RoomInfo["room"]} room
 * @param {boolean} hasSeat
 */
function explanation(room, hasSeat) {
  if (movingToken) {
    return phrase("movingHere");
  }
  if (hasSeat) {
    return phrase(room === "open" ? "secondSeat" : "openElsewhere");
  }
  return room === "open" ? "" : phrase("seatsTaken");
}

/** @param {RoomInfo["lostSeats"][0]} lost */
function askButton([seat, label]) {
  const button = make("button", "large", label);
  button.addEventListener("click", () =>
    enterRoom({ type: "join", nick: "", token: newToken(), code }, { asking: seat }),
  );
  return button;
}

function ownSeat() {
  return savedSeats().find((seat) => seat.code === code);
}

/** @param {WayIn} way @param {unknown} [state] As `enter` takes it. */
async function enterRoom(way, state) {
  showText("door-error", "");
  const { enter } = await import("../game/game.js");
  enter(way, listen, true, state);
}

byId("door-form").addEventListener("submit", (event) => {
  event.preventDefault();
  enterRoom(
    { type: "join", nick: settings.nick, token: movingToken ?? newToken(), code },
    movingToken ? "moving" : "new",
  );
});
byId("play-here").addEventListener("click", () => {
  const seat = ownSeat();
  if (seat) {
    enterRoom({ type: "join", nick: seat.nick, token: seat.token, code });
  }
});
byId("watch").addEventListener("click", () => enterRoom({ type: "watch", code }));
byId("door-home").addEventListener("click", () => go(""));
