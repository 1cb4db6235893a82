// The page of an invitation. Only a press of a button takes a seat: chat programs load links too.

/** @import { Failure, Found, WayIn } from "../frames.js" */
import { announce, showAndAnnounce } from "../shell/announcer.js";
import { byId, phrase, showScreen, showText } from "../shell/dom.js";
import * as link from "../shell/link.js";
import { settings } from "../shell/settings.js";
import { go, newToken } from "../shell/site.js";
import { isToken, savedSeats } from "../shell/storage.js";

let code = "";
/** The seat in a private link, if that is what was opened. */
let movingToken = "";
/** Why the game is unknown, if this tab was in it until now. */
let whyGone = "";

/**
 * @param {string} invited The code in the address, which may be mistyped.
 * @param {Failure} [failure] Why this tab has just been put out of that game.
 */
export function showDoor(invited, failure) {
  code = invited;
  const fragment = location.hash.replace("#seat=", "");
  movingToken = isToken(fragment) ? fragment : "";
  whyGone = failure?.cause === "unknown" ? failure.text : "";
  showScreen("door", () => byId("lobby-title"));
  showText("door-title", phrase("invited"));
  showText("door-rules", "");
  showAndAnnounce("door-error", whyGone ? "" : (failure?.text ?? ""));
  offer("open");
  byId("join", HTMLButtonElement).disabled = false;
  listen();
}

function listen() {
  link.listen({
    opened: () => link.send({ type: "look", tag: 0, code, token: movingToken || null }),
    received: ({ found }) => found && describe(found),
  });
}

/** @param {Found} found */
function describe(found) {
  if (found.room === "unavailable") {
    return showAndAnnounce("door-error", found.state);
  }
  const isUnknown = found.room === "unknown";
  code = found.code ?? code;
  showText("door-title", isUnknown ? phrase("noSuchGame") : found.title);
  showText("door-rules", found.rules.join(" "));
  offer(found.room);
  if (isUnknown) {
    showText("door-text", whyGone || found.state);
  }
  announce(`${byId("door-title").textContent} ${byId("door-text").textContent}`);
}

/** @param {Found["room"]} room */
function offer(room) {
  const exists = room !== "unknown";
  const hasSeat = Boolean(ownSeat()) && !movingToken;
  const mayJoin = exists && (room === "open" || Boolean(movingToken));
  byId("door-form").hidden = !mayJoin;
  byId("door-name-field").hidden = Boolean(movingToken);
  byId("play-here").hidden = !(exists && hasSeat);
  byId("watch").hidden = !exists || mayJoin;
  byId("watch").classList.toggle("primary", !hasSeat);
  byId("door-home").className = exists ? "quiet" : "primary large";
  showText("door-text", explanation(room, hasSeat));
}

/**
 * @param {Found["room"]} room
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

function ownSeat() {
  return savedSeats().find((seat) => seat.code === code);
}

/** @param {WayIn} way */
async function knock(way) {
  showText("door-error", "");
  const { enter } = await import("../game/game.js");
  enter(way, (failure) => {
    showAndAnnounce("door-error", failure.cause === "mistake" ? failure.text : "");
    listen();
  });
}

byId("door-form").addEventListener("submit", (event) => {
  event.preventDefault();
  knock({ type: "join", nick: settings.nick, token: movingToken || newToken(), code });
});
byId("play-here").addEventListener("click", () => {
  const seat = ownSeat();
  if (seat) {
    knock({ type: "join", nick: seat.nick, token: seat.token, code });
  }
});
byId("watch").addEventListener("click", () => knock({ type: "watch", code }));
byId("door-home").addEventListener("click", () => go(""));
