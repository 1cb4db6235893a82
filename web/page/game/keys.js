// The terminal's keys. A letter acts only while the game has the focus, and never in a text box.

import { announce } from "../shell/announcer.js";
import { byId, openDialog, phrase } from "../shell/dom.js";
import { changeSettings, settings } from "../shell/settings.js";
import { fire } from "./aiming.js";
import { activate, activeBoard, boards } from "./board.js";
import { isOffered, scene } from "./headline.js";
import { carryTo, letGo, liftOrPutDown, turnLifted } from "./placing.js";
import { hush, playSound, speak } from "./sound.js";
import { recall, tell, toggleSound } from "./talk.js";

/** @typedef {{report: (what: string) => void, review: (step: string) => void}} Actions */

/** @type {Record<string, [right: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, string>} */
const REVIEW_STEPS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "own_before", ArrowDown: "own_after" };

/** @type {Record<string, string>} */
const REPORTS = { t: "turn", i: "situation", l: "row", c: "column", f: "own_fleet", e: "enemy_fleet", u: "rules" };

/** How far a column moves a sound to one side. */
const WIDEST_PAN = 0.8;

/** @type {Actions} */
let actions;

/** @param {Actions} given */
export function prepareKeys(given) {
  actions = given;
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isOurs = document.body.dataset.screen === "game" && !document.querySelector("dialog[open]");
    const isTyping = target instanceof HTMLInputElement && (target.type !== "range" || key.length > 1);
    if (!isOurs || isTyping || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    hush();
    const hasFocus = target instanceof Node && byId("game").contains(target);
    if (navigate(event) || (hasFocus && !event.repeat && letter(key.toLowerCase()))) {
      event.preventDefault();
    }
  });
}

/** Says whether the key did something. @param {KeyboardEvent} event */
function navigate(event) {
  const { key, target } = event;
  const isOnGrid = activeBoard().indexUnder(event) >= 0;
  const arrow = target === byId("news") ? undefined : ARROWS[key];
  // On a grid, the arrows read the heat map. Anywhere else in a review, they step through the shots.
  if (arrow && scene() === "review" && !isOnGrid) {
    actions.review(REVIEW_STEPS[key] ?? "");
  } else if (arrow && !isOnGrid) {
    activeBoard().cursorCell().focus();
  } else if (arrow) {
    step(arrow);
  } else if (isOnGrid && (key === "Enter" || key === " ")) {
    if (!event.repeat) {
      act();
    }
  } else if (key === "Escape" && letGo()) {
    announce(phrase("cancelled"));
  } else {
    return key === "Escape" && press("close-review");
  }
  return true;
}

/** @param {[number, number]} arrow */
function step([right, down]) {
  const board = activeBoard();
  const from = board.cursor % board.size;
  const col = from + right;
  const row = Math.floor(board.cursor / board.size) + down;
  if (Math.min(col, row) < 0 || Math.max(col, row) >= board.size) {
    return playSound({ name: "edge", pan: ((2 * from) / (board.size - 1) - 1) * WIDEST_PAN, afterMs: 0 });
  }
  const index = row * board.size + col;
  speak(board === boards.near ? carryTo(index) : board.label(index));
  board.cell(index).focus();
}

function act() {
  if (isOffered("place")) {
    liftOrPutDown();
  } else if (scene() === "review") {
    actions.review("forward");
  } else if (activeBoard() === boards.far) {
    fire(boards.far.cursor);
  }
}

/** Says whether the key did something. @param {string} key */
function letter(key) {
  const report = REPORTS[key];
  if (report) {
    actions.report(report);
    return true;
  }
  const action = letterAction(key);
  action?.();
  return Boolean(action);
}

/** @param {string} key @returns {(() => unknown) | undefined} */
function letterAction(key) {
  const isPlacing = isOffered("place");
  /** @type {Record<string, () => unknown>} */
  const byKey = {
    h: () => isPlacing && turnLifted("h"),
    v: () => (isPlacing ? turnLifted("v") : press("open-review")),
    r: () => press(isPlacing ? "shuffle" : "rematch"),
    o: () => isPlacing || switchGrid(),
    k: () => press("open-invitation"),
    s: () => press("open-chat"),
    w: () => press("claim"),
    x: () => press("resign"),
    m: toggleSound,
    z: toggleChat,
    a: () => recall(0),
    ",": () => recall(1),
    ".": () => recall(-1),
    "?": () => openDialog("help-dialog"),
  };
  return byKey[key];
}

/** Presses a button if it applies now, and says whether it did. @param {string} id */
function press(id) {
  const applies = !byId(id).closest("[hidden]");
  if (applies) {
    byId(id).click();
  }
  return applies;
}

function switchGrid() {
  const other = activeBoard() === boards.near ? boards.far : boards.near;
  activate(other.side);
  other.cursorCell().focus();
}

function toggleChat() {
  changeSettings({ chat: !settings.chat });
  tell({ text: phrase(settings.chat ? "chatOn" : "chatOff"), tone: "plain" });
}
