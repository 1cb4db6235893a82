// A visit to a room, or to a finished game: it hands each frame to the parts that present it.

/** @import { Entered, Failure, Frame, Keepsake, Message, WayIn } from "../frames.js" */
import { byId, closeDialogs, openDialog, phrase, showScreen } from "../shell/dom.js";
import { hand } from "../shell/hand.js";
import * as link from "../shell/link.js";
import { changeSettings, settings } from "../shell/settings.js";
import { baseUrl, go, putOut, writeHistory } from "../shell/site.js";
import {
  forgetSeat,
  holdSeat,
  read,
  saveBookmark,
  saveDraft,
  savedDraft,
  savePassword,
  saveRecord,
  saveSeat,
} from "../shell/storage.js";
import { prepareAiming, settleAim } from "./aiming.js";
import { activeBoard, boards } from "./board.js";
import { prepareButtons } from "./buttons.js";
import { showImpact } from "./effects.js";
import { forgetHeadline, isOffered, nextToUse, showClock, showHeadline } from "./headline.js";
import { prepareKeys } from "./keys.js";
import { preparePlacing, settlePlacing } from "./placing.js";
import { download, inviteIfNew, showInvitation, showTransfer } from "./sharing.js";
import { loadSounds, playSound } from "./sound.js";
import { clearNews, forgetTalk, prepareTalk, showChat, showRules, tell } from "./talk.js";

/**
 * @typedef {object} Visit
 * @property {WayIn | undefined} way None for a finished game that is being replayed.
 * @property {(failure: Failure) => void} onTurnedAway Called if it fails before it is on screen.
 * @property {boolean} isOnScreen
 * @property {boolean} [isNewSeat] No server has accepted its token yet.
 * @property {object} [bookmark] Lets a new tab go on from where the last one was.
 * @property {Message | undefined} [unanswered] The latest move, until something is said of it.
 * @property {Keepsake} [keepsake]
 * @property {string} [question] What the open question is about.
 */

/** @type {Visit | undefined} */
let visit;

/**
 * Asks to enter a room. The screen in front stays there until that works.
 * @param {WayIn} way
 * @param {Visit["onTurnedAway"]} onTurnedAway
 */
export function enter(way, onTurnedAway) {
  // A second press must not take a second seat.
  if (visit) {
    return;
  }
  const current = /** @type {Visit} */ ({ way, onTurnedAway, isOnScreen: false });
  if (way.type === "join") {
    current.bookmark = savedDraft(way.token);
  }
  if (way.type === "join" && !read(`seat:${way.token}`)) {
    // Saved before it is sent: the server may seat it even if the answer is lost.
    saveSeat(way, false);
    current.isNewSeat = true;
  }
  begin(current, () => {
    const { way, bookmark = null, unanswered = null } = current;
    const lastVisit = way?.type === "join" ? read(`seat:${way.token}`)?.bookmark : undefined;
    link.send({ type: "enter", way, address: baseUrl, bookmark, lastVisit, unanswered });
  });
}

/**
 * @param {Keepsake} keepsake
 * @param {Visit["onTurnedAway"]} onTurnedAway
 */
export function replay(keepsake, onTurnedAway) {
  closeDialogs();
  const current = { way: undefined, onTurnedAway, isOnScreen: false, keepsake };
  begin(current, () => link.send({ type: "replay", record: keepsake.record }));
}

/**
 * @param {Visit} current
 * @param {() => void} opened
 */
function begin(current, opened) {
  visit = current;
  forgetHeadline();
  forgetTalk();
  link.listen({ opened, received: (frame) => receive(current, frame) });
}

/** The seat stays the player's. */
export function leave() {
  if (visit) {
    visit = undefined;
    holdSeat("");
    showClock({ leftMs: null, wholeMs: 0 });
    document.title = phrase("title");
    link.restart();
  }
}

/**
 * @param {Visit} current
 * @param {Frame} frame
 */
function receive(current, frame) {
  if (frame.failure) {
    return fail(current, frame.failure);
  }
  if (frame.entered) {
    noteEntry(current, frame.entered);
  }
  remember(current, frame);
  if (frame.says || frame.ask) {
    current.unanswered = undefined;
  }
  const isArriving = !current.isOnScreen;
  draw(current, frame);
  if (frame.bookmark && current.way?.type === "join") {
    saveDraft(current.way.token, isOffered("ready") ? frame.bookmark : undefined);
  }
  for (const sound of frame.sounds ?? []) {
    playSound(sound);
  }
  if (frame.clear) {
    clearNews();
  }
  for (const saying of frame.says ?? []) {
    tell(saying);
  }
  if (isArriving && isOffered("ready") && hand === "keyboard") {
    tell({ text: phrase("placingKeys"), tone: null });
  }
  askOrWithdraw(current, frame);
}

/**
 * @param {Visit} current
 * @param {Frame} frame
 */
function remember(current, { bookmark, keep, recount }) {
  current.bookmark = bookmark ?? current.bookmark;
  // What a hidden tab is told has not been seen.
  if (bookmark && current.way?.type === "join" && !document.hidden) {
    saveBookmark(current.way.token, bookmark);
  }
  if (keep) {
    current.keepsake = { name: keep.name, record: saveRecord(keep) };
    import("../shell/tally.js").then((tally) => tally.count({ id: keep.result.id, game: keep.record.game }));
  }
  if (recount) {
    import("../shell/tally.js").then((tally) => tally.keep(recount));
  }
}

/**
 * @param {Visit} current
 * @param {Frame} frame
 */
function draw(current, frame) {
  if (frame.layout) {
    boards.near.lay(frame.layout.size);
    boards.far.lay(frame.layout.size);
    showRules(frame.layout.rules);
  }
  for (const change of frame.boards ?? []) {
    boards[change.side].apply(change);
  }
  if (frame.headline) {
    showHeadline(frame.headline);
    if (current.way?.type === "join") {
      noteProgress(current.way, frame.headline.scene);
    }
  }
  if (frame.layout && !current.isOnScreen) {
    current.isOnScreen = true;
    showScreen("game", nextToUse);
    loadSounds();
    inviteIfNew();
  }
  if (frame.clock || frame.entered) {
    showClock(frame.clock ?? { leftMs: null, wholeMs: 0 });
  }
  settlePlacing(frame);
  settleAim(frame);
  for (const impact of frame.impacts ?? []) {
    showImpact(impact);
  }
  if (frame.chat) {
    showChat(frame.chat);
  }
  if (frame.transfer) {
    showTransfer(frame.transfer);
  }
}

/**
 * @param {Visit} current
 * @param {Entered} entered
 */
function noteEntry(current, entered) {
  const { code, nick } = entered;
  if (current.way?.type === "create") {
    savePassword(current.way.password);
  }
  if (current.way && current.way.type !== "watch" && nick) {
    if (current.way.nick === settings.nick && !current.isOnScreen) {
      changeSettings({ nick: settings.nick });
    }
    current.way = { type: "join", nick, token: current.way.token, code };
    current.isNewSeat = false;
    saveSeat(current.way, false);
    holdSeat(current.way.token);
  } else {
    current.way = { type: "watch", code };
  }
  writeHistory(code, current.way);
  showInvitation(entered);
}

/**
 * A finished game leaves the list of the player's games, and a rematch brings it back.
 * @param {{code: string, token: string, nick: string}} seat
 * @param {string} scene
 */
function noteProgress(seat, scene) {
  const isOver = scene === "over" || scene === "review";
  if (read(`seat:${seat.token}`)?.closed !== isOver) {
    saveSeat(seat, isOver);
  }
}

/**
 * @param {Visit} current
 * @param {Failure} failure
 */
function fail(current, failure) {
  if (current.way?.type === "join" && current.isNewSeat) {
    forgetSeat(current.way.token);
  } else if (current.way?.type === "join" && failure.cause === "unknown") {
    saveSeat(current.way, true);
  }
  leave();
  if (current.isOnScreen) {
    putOut(failure);
  } else {
    current.onTurnedAway(failure);
  }
}

/**
 * @param {Visit} current
 * @param {Frame} frame
 */
function askOrWithdraw(current, { ask }) {
  if (ask) {
    current.question = ask.question;
    byId("question").textContent = ask.text;
    openDialog("question-dialog");
  } else if (current.question && !isOffered(current.question)) {
    byId("question-dialog", HTMLDialogElement).close();
  }
}

/**
 * If the link is down, the latest move is made when it is back, unless the game has moved on.
 * @param {Message} what
 */
function move(what) {
  if (visit) {
    visit.unanswered = what;
    link.send({ type: "move", what });
  }
}

/** @param {string} what */
function report(what) {
  const board = activeBoard();
  link.send({ type: "report", what, side: board.side, at: board.nameOf(board.cursor) });
}

/** @param {string | {to: number}} step */
function review(step) {
  if (step === "close" && !visit?.way) {
    go("");
  } else {
    link.send({ type: "review", step });
  }
}

prepareButtons({
  move,
  report,
  review,
  confirm: () => move({ type: "confirm", question: visit?.question }),
  download: () => visit?.keepsake && download(visit.keepsake),
});
prepareAiming(move);
preparePlacing(move);
prepareTalk(move);
prepareKeys({ report, review });
