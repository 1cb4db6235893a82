// A visit to a room, to a tournament, or to a finished game: it hands each frame to the parts that present it.

/** @import { Entered, Failure, Frame, Position, Question, WayIn } from "../channel.js" */
/** @import { SavedGame } from "../shell/storage.js" */
import { ask, byId, closeDialogs, find, openDialog, phrase, showScreen } from "../shell/dom.js";
import * as link from "../shell/link.js";
import { loadHall, loadMenus, loadTally } from "../shell/parts.js";
import { heldSeat, holdSeat, savedSeat, saveHeldSeat, saveSeat, storedParts } from "../shell/seats.js";
import { changeSettings, inputMethod, settings } from "../shell/settings.js";
import {
  baseUrl,
  codeInAddress,
  newToken,
  putOut,
  reviewInHistory,
  wayInHistory,
  writeHistory,
} from "../shell/site.js";
import { isResultKnown, savePassword, saveRecord } from "../shell/storage.js";
import { prepareAiming, settleAim } from "./aiming.js";
import { boards } from "./board.js";
import { prepareButtons } from "./buttons.js";
import { forgetChat, prepareChat, settleChat } from "./chat.js";
import { showImpact } from "./effects.js";
import { forgetHeadline, isOffered, nextToUse, rescueFocus, scene, showClock, showHeadline } from "./headline.js";
import { drawInParts, loadAhead, passKey } from "./later.js";
import { holdMoves, loadMoves, move, settleMoves } from "./moves.js";
import { preparePlacing, settlePlacing } from "./placing.js";
import { drawFace, marked, players, showPlayers } from "./players.js";
import { noteReview, reviewStep } from "./review.js";
import { fitScreen, stayAwake } from "./screen.js";
import { loadSounds, playSound } from "./sound.js";
import { clearNews, forgetTalk, showRules, tell } from "./talk.js";

/**
 * @typedef {object} Visit
 * @property {WayIn | undefined} way None for a finished game that is being replayed.
 * @property {(failure: Failure) => void} onTurnedAway Called if it fails before it is on screen.
 * @property {boolean} isOnScreen
 * @property {Position | undefined} [bookmark] Lets a new tab go on from where the last one was.
 * @property {Entered} [entered]
 * @property {boolean} [isTournament] Then `entered` is of the tournament.
 * @property {string | undefined} [room] Which of its games is on screen, if any is.
 * @property {SavedGame} [saved]
 * @property {string | undefined} [cover] On a shared device: whom it was last passed to.
 * @property {Question} [question] What the open question is about.
 */

/** @type {Visit | undefined} */
export let visit;

/**
 * Asks to enter a room. The screen in front stays there until that works.
 * @param {WayIn} way
 * @param {Visit["onTurnedAway"]} onTurnedAway
 * @param {boolean} isPressed Only then is a seat taken from another device.
 * @param {unknown} [state] How a seat that is not saved yet begins: a `SeatState` of `play`.
 */
export function enter(way, onTurnedAway, isPressed, state = "new") {
  // A second press must not take a second seat.
  if (visit) {
    return;
  }
  const seat = way.type === "join" ? savedSeat(way.token) : undefined;
  if (way.type === "join") {
    const { code, token, nick } = way;
    isPressed ||= Boolean(seat?.isCarried);
    const device = (seat?.isCarried ? undefined : (seat?.device ?? way.device)) ?? (isPressed ? newToken() : undefined);
    way = { ...way, device };
    // Saved before it is sent: the server may seat it even if the answer is lost.
    const fresh = !seat && { code, nick, life: { state }, closed: false, openedAt: Date.now() };
    saveSeat(token, { ...fresh, ...(device && { device }), isCarried: false });
  }
  loadMoves(seat?.unanswered);
  /** @type {Visit & {way: WayIn}} */
  const current = { way, onTurnedAway, isOnScreen: false };
  begin(current, () => {
    const { way, bookmark, entered } = current;
    const seat = way.type === "join" ? savedSeat(way.token) : undefined;
    const isStillPressed = isPressed && !entered;
    holdMoves();
    link.send({
      type: "enter",
      way,
      address: baseUrl,
      bookmark,
      stored: seat && storedParts(seat),
      isPressed: isStillPressed,
      review: reviewStep(),
      room: current.room ?? seat?.room,
    });
  });
}

/**
 * @param {SavedGame} saved
 * @param {Visit["onTurnedAway"]} onTurnedAway
 */
export function replay(saved, onTurnedAway) {
  closeDialogs();
  loadMoves([]);
  const current = { way: undefined, onTurnedAway, isOnScreen: false, saved };
  begin(current, () => link.send({ type: "replay", record: saved.record, step: reviewStep() }));
}

/**
 * @param {Visit} current
 * @param {() => void} opened
 */
function begin(current, opened) {
  visit = current;
  forgetGame();
  const code = current.way?.type === "create" ? "" : current.way?.code;
  link.listen({ opened, received: (frame) => receive(current, frame) }, code);
}

function forgetGame() {
  forgetHeadline();
  forgetTalk();
  forgetChat();
  showClock({ leftMs: null, wholeMs: 0 });
}

/** Says whether Back or Forward has only opened or closed this room's review, and if so does that. */
export function followHistory() {
  const way = visit?.isOnScreen && visit.way;
  const isSameWay = way && JSON.stringify(way) === JSON.stringify(wayInHistory());
  if (isSameWay) {
    link.send({ type: "review", step: reviewInHistory() ? "open" : "close" });
  }
  return Boolean(isSameWay);
}

/** The seat stays the player's. */
export function leave() {
  if (visit) {
    visit = undefined;
    holdSeat("");
    holdMoves();
    showClock({ leftMs: null, wholeMs: 0 });
    stayAwake(false);
    document.title = phrase("title");
    link.restart();
  }
}

/**
 * @param {Visit} current
 * @param {Frame} frame
 */
function receive(current, frame) {
  const { failure, waiting } = frame;
  if (failure) {
    return fail(current, failure);
  }
  if (waiting) {
    import("../lobby/door.js").then((door) => visit === current && door.showWaiting(waiting));
  }
  if (frame.admitted) {
    noteEntry(current, frame.admitted);
    current.isTournament = true;
  }
  if (current.isTournament) {
    followTournament(current, frame);
  } else if (frame.entered) {
    noteEntry(current, frame.entered);
  }
  remember(current, frame);
  settleMoves(frame);
  const isArriving = !current.isOnScreen;
  draw(current, frame);
  for (const sound of frame.sounds ?? []) {
    playSound(sound);
  }
  if (frame.clear) {
    clearNews();
  }
  if (frame.says) {
    tell(...frame.says);
  }
  if (isArriving && isOffered("ready") && inputMethod === "keyboard") {
    tell({ text: phrase("placingKeys"), tone: null });
  }
  askOrWithdraw(current, frame);
  loadAhead(frame);
}

/**
 * A tournament takes the page from game to game, with its hall between them.
 * @param {Visit} current
 * @param {Frame} frame
 */
function followTournament(current, frame) {
  const room = frame.entered?.code;
  if ((room || frame.hall) && room !== current.room) {
    const seat = heldSeat();
    const isStored = room && room === seat?.room;
    loadMoves(isStored && seat.unanswered);
    saveHeldSeat(isStored ? {} : { room, unanswered: [], chatRead: 0 });
    Object.assign(current, { room, bookmark: undefined, isOnScreen: false });
    forgetGame();
  }
  if (!current.room) {
    loadHall().then(({ showHall }) => visit === current && showHall(current, frame));
  }
}

/**
 * @param {Visit} current
 * @param {Frame} frame
 */
function remember(current, { bookmark, keep }) {
  if (bookmark) {
    current.bookmark = bookmark;
    saveBookmark();
  }
  if (keep) {
    const isNews = !isResultKnown(keep.result.id);
    current.saved = { name: keep.name, record: saveRecord(keep) };
    loadTally().then(({ count }) => count(isNews));
  }
}

/** What a hidden tab is told has not been seen. */
function saveBookmark() {
  if (visit?.bookmark && !document.hidden) {
    saveHeldSeat({ bookmark: visit.bookmark });
  }
}

/**
 * @param {Visit} current
 * @param {Frame} frame
 */
function draw(current, frame) {
  const sceneBefore = scene();
  if (frame.layout) {
    boards.near.lay(frame.layout.size);
    boards.far.lay(frame.layout.size);
    showRules(frame.layout.rules);
  }
  for (const change of frame.boards ?? []) {
    boards[change.side].apply(change);
  }
  if (frame.plates) {
    showPlayers(frame.plates);
  }
  if (frame.headline) {
    noteReview(frame.headline, sceneBefore === "review", current.saved?.name ?? "");
    showHeadline(frame.headline);
    stayAwake(scene() === "placing" || scene() === "battle");
  }
  if (frame.layout && !current.isOnScreen) {
    arrive(current);
  }
  if (frame.headline && frame.headline.cover !== current.cover) {
    changeHands(current, frame.headline.cover);
  }
  if (frame.clock || frame.entered) {
    showClock(frame.clock ?? { leftMs: null, wholeMs: 0 });
  }
  settlePlacing(frame);
  settleAim(frame, sceneBefore === "battle" && scene() === "battle");
  for (const impact of frame.impacts ?? []) {
    stayAwake(scene() === "battle");
    showImpact(impact);
  }
  settleChat(frame);
  drawInParts(frame, sceneBefore === "placing" || sceneBefore === "battle");
}

/** @param {Visit} current */
function arrive(current) {
  current.isOnScreen = true;
  fitScreen();
  showScreen("game", nextToUse);
  // After a reload. On a phone, a cursor that nobody asked for would look like an aim.
  if (matchMedia("(hover: hover)").matches) {
    rescueFocus();
  }
  loadSounds();
  if (isOffered("invite")) {
    loadMenus().then(({ inviteIfNew }) => inviteIfNew());
  }
}

/**
 * On a shared device, nothing that one player was told may be left for the other.
 * @param {Visit} current
 * @param {string | undefined} cover
 */
function changeHands(current, cover) {
  current.cover = cover;
  forgetTalk();
  closeDialogs();
  if (cover) {
    byId("cover").replaceChildren(...marked(cover));
    drawFace(find("#cover-dialog .face", SVGElement), players.near);
    openDialog("cover-dialog");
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
    if (current.way.nick === settings.nick && !current.entered) {
      changeSettings({ nick: settings.nick, ...(current.way.partner && { partner: settings.partner }) });
    }
    const { token, device, partner } = current.way;
    current.way = { type: "join", nick, token, code, device, partner };
    holdSeat(token);
    saveHeldSeat({ openedAt: Date.now(), ...(device && { device }) });
  } else {
    current.way = { type: "watch", code };
  }
  writeHistory(code, current.way, code === codeInAddress() ? reviewInHistory() : undefined);
  current.entered = entered;
  byId("invite-code").textContent = code;
  byId("invite-code").setAttribute("aria-label", entered.spelled);
}

/**
 * @param {Visit} current
 * @param {Failure} failure
 */
function fail(current, failure) {
  leave();
  if (current.isOnScreen || current.isTournament) {
    putOut(failure);
  } else {
    current.onTurnedAway(failure);
  }
}

/**
 * @param {Visit} current
 * @param {Frame} frame
 */
function askOrWithdraw(current, frame) {
  if (frame.ask) {
    const { question, text } = frame.ask;
    current.question = question;
    ask(text, () => {
      // The ending hands the focus on. Left to come back by itself, it would go unnoticed by Orca.
      byId("game").focus({ preventScroll: true });
      move({ type: "confirm", question });
    });
  } else if (current.question && !isOffered(current.question)) {
    byId("question-dialog", HTMLDialogElement).close();
  }
}

prepareButtons();
prepareAiming();
preparePlacing();
prepareChat();
addEventListener("keydown", passKey);
document.addEventListener("visibilitychange", saveBookmark);
document.addEventListener("close", () => inputMethod === "keyboard" && rescueFocus(), true);
