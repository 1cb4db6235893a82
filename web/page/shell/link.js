// The WebSocket to this page's tab on the server, and its redialling.

/** @import { Frame, PageRequest } from "../channel.js" */
import { showAndAnnounce } from "./announcer.js";
import { phrase } from "./dom.js";
import { inputMethod, onSettingsChange, settings } from "./settings.js";
import { baseUrl, build, codeInAddress, hasLanes, language } from "./site.js";

/**
 * @typedef {object} Listener
 * @property {() => void} opened Called for each new socket: the tab behind it knows nothing yet.
 * @property {(frame: Frame) => void} received
 */

const IDLE_MS = 10_000;
const ANSWER_MS = 2_000;
const PONG_MS = 4_000;
const DIAL_MS = 8_000;
/** If no socket has opened by this age of the page, waiting longer is unlikely to help. */
const FIRST_LINK_MS = 4_000;

/** @type {WebSocket | undefined} */
let socket;
/** @type {Listener | undefined} */
let listener;
/** Since a tab last did what it was asked. */
let drops = 0;
/** The one thing that is due next: a ping, giving up, or dialling. */
let timer = 0;
let isPinging = false;
let hasEverOpened = false;
let lastTag = 0;
/** How the room's code begins. A proxy picks the node by it, and a new room gets a code that begins so. */
let lane = "";
/** Whoever sent that code knows the lane, so it is no place for a new room. */
let isLaneOfCode = false;
takeLane(codeInAddress());
/** @type {(frame: Frame) => void} */
let store = () => {};

/** @param {typeof store} keeper Gets every frame first, since an answer may outlive the screen that asked. */
export function storeWith(keeper) {
  store = keeper;
}

/** Asks about the room that a text names. Only the answer with the tag that this gives is to it. @param {string} text */
export function look(text) {
  send({ type: "look", tag: ++lastTag, text: text.slice(0, 500) });
  return lastTag;
}

/**
 * @param {Listener} next Takes over from whoever was listening.
 * @param {string} [code] The room that it is about to enter. Empty for a new one.
 */
export function listen(next, code) {
  listener = next;
  if (hasLanes && (code ? !code.startsWith(lane) : code === "" && isLaneOfCode)) {
    takeLane(code ?? "");
    setAside();
    dial();
  } else if (isOpen()) {
    next.opened();
  }
}

/**
 * Says whether it went. Even then it may be lost.
 * @param {PageRequest} message
 */
export function send(message) {
  if (!isOpen()) {
    return false;
  }
  socket?.send(JSON.stringify(message));
  if (!isPinging) {
    after(ANSWER_MS, ping);
  }
  return true;
}

/** Leaves whatever room the tab is in, for a new tab. */
export function restart() {
  listener = undefined;
  takeLane("");
  dial();
}

/** A random one if there is no code. @param {string} code */
function takeLane(code) {
  const draws = crypto.getRandomValues(new Uint32Array(2));
  const symbols = Array.from(draws, (draw) => "23456789ABCDEFGHJKMNPQRSTVWXYZ"[draw % 30]);
  lane = /^\w\w/.exec(code)?.[0] ?? symbols.join("");
  isLaneOfCode = Boolean(code);
}

/** Keeps the socket a little longer, for answers that are still to be stored. */
function setAside() {
  const last = socket;
  socket = undefined;
  if (last) {
    last.onopen = last.onclose = null;
    last.onmessage = (event) => store(JSON.parse(event.data));
    setTimeout(() => last.close(), DIAL_MS);
  }
}

export function dial() {
  hangUp();
  const fresh = new WebSocket(`${baseUrl.replace(/^http/, "ws")}ws?page=${build}&lang=${language}&lane=${lane}`);
  socket = fresh;
  after(DIAL_MS, dropped);
  fresh.onclose = () => dropped();
  fresh.onmessage = (event) => receive(JSON.parse(event.data));
  fresh.onopen = () => {
    hasEverOpened = true;
    sendSettings();
    listener?.opened();
  };
}

/** @param {Frame} frame */
function receive(frame) {
  if (frame.reload) {
    return reloadSoon();
  }
  store(frame);
  if (frame.failure?.cause === "passing") {
    return dropped(frame.failure.text);
  }
  // A tab that answers and then closes at once has not shown that the trouble is over.
  drops = frame.entered || frame.admitted || isPinging ? 0 : drops;
  isPinging = false;
  after(IDLE_MS, ping);
  showAndAnnounce("notice", "");
  listener?.received(frame);
}

/** The wait keeps a page from spinning while a cluster has nodes of two builds. */
function reloadSoon() {
  hangUp();
  after(Math.max(0, 3_000 - performance.now()), () => location.reload());
}

/** A sleeping phone's socket can be dead and still read as open, so only an answer counts. */
function ping() {
  isPinging = true;
  send({ type: "ping" });
  after(PONG_MS, dropped);
}

/** @param {string} [reason] */
function dropped(reason = phrase(hasEverOpened || performance.now() < FIRST_LINK_MS ? "linkLost" : "neverLinked")) {
  hangUp();
  showAndAnnounce("notice", reason);
  // The random part keeps a restarted server's players from returning as one.
  const longest = Math.min(250 * 2 ** drops++, 5_000);
  after(longest * (0.5 + Math.random() / 2), dial);
}

function hangUp() {
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = undefined;
  isPinging = false;
}

function isOpen() {
  return socket?.readyState === WebSocket.OPEN;
}

/**
 * @param {number} ms
 * @param {() => void} action
 */
function after(ms, action) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function sendSettings() {
  const { jokes, chat, paceMs, speak, spellCells } = settings;
  send({ type: "prefer", jokes, chat, paceMs, speak, spellCells, inputMethod });
}

/** For when the page has been asleep, or the network has changed. */
function checkNow() {
  if (isOpen() && !isPinging) {
    ping();
  } else if (!socket && drops > 0) {
    dial();
  }
}

onSettingsChange(sendSettings);
addEventListener("online", checkNow);
addEventListener("pageshow", checkNow);
document.addEventListener("visibilitychange", () => document.hidden || checkNow());
