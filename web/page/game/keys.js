// The terminal's keys. A letter acts only while the game is in front, and never in a text box.

/** @import { CellKey, Offer, ReviewStep, Topic, Typed, TypingSteps } from "../channel.js" */
import { announce } from "../shell/announcer.js";
import { byId, closeDialogs, find, openDialog, phrase } from "../shell/dom.js";
import { loadMenus } from "../shell/parts.js";
import { changeSettings, settings } from "../shell/settings.js";
import { fire } from "./aiming.js";
import { activate, activeBoard, boards } from "./board.js";
import { report } from "./buttons.js";
import { isOffered, rescueFocus, scene, shown, targetBoard } from "./headline.js";
import { move } from "./moves.js";
import { carryTo, letGo, liftOrPutDown, turnLifted } from "./placing.js";
import { review } from "./review.js";
import { hush, playSound, speak } from "./sound.js";
import { history, showTip, tell, toggleSound } from "./talk.js";

/** @type {Record<string, [right: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, ReviewStep>} */
const REVIEW_STEPS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "own_before", ArrowDown: "own_after" };

/** @type {Record<string, Topic>} */
const REPORTS = { t: "turn", i: "situation", l: "row", c: "column", f: "own_fleet", e: "enemy_fleet", u: "rules" };

/** @type {Record<string, CellKey>} */
const CELL_KEYS = { "-": "separator", enter: "enter", " ": "enter", escape: "erase", backspace: "erase" };

/** @type {TypingSteps} */
const TYPING_STEPS = JSON.parse(byId("game").dataset.typingSteps ?? "");

/** How far a column moves a sound to one side. */
const WIDEST_PAN = 0.8;

/** How much of a cell's name the latest keys have spelled. @type {Typed} */
let typed = "nothing";
/** The latest letter, and the digits since. */
let name = "";
/** Takes back what the latest H did, in case it was a column's name. @type {(() => void) | undefined} */
let turnBack;
/** How many announcements back the player has stepped, since the history last changed. */
let recalled = { from: history, back: 0 };

/** @param {KeyboardEvent} event */
export function handleKey(event) {
  const { target, key } = event;
  if (key === "Shift") {
    return hush();
  }
  const typedBefore = typed;
  typed = "nothing";
  // K has opened the invitation, and a number shows that a column was meant.
  if (typedBefore === "command" && name === "k" && /^\d$/.test(key)) {
    closeDialogs();
  }
  const isOurs = document.body.dataset.screen === "game" && !document.querySelector("dialog[open]");
  const isTyping = target instanceof HTMLInputElement && (target.type !== "range" || key.length > 1);
  if (!isOurs || isTyping || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  hush();
  if (key !== "Tab") {
    rescueFocus();
  }
  if (spellCell(typedBefore, key.toLowerCase()) || navigate(event) || (!event.repeat && letter(key.toLowerCase()))) {
    event.preventDefault();
  }
}

/** Says whether the key did something. @param {KeyboardEvent} event */
function navigate(event) {
  const { key, target } = event;
  const isOnGrid = activeBoard().indexUnder(event) >= 0;
  const arrow = target === byId("news") ? undefined : ARROWS[key];
  // On a grid, the arrows read the heat map. Anywhere else in a review, they step through the shots.
  if (arrow && scene() === "review" && !isOnGrid) {
    review(/** @type {ReviewStep} */ (REVIEW_STEPS[key]), event.repeat);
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
  } else if (key === "Escape" && isOffered("ready")) {
    byId("ready").focus();
  } else if (key === "Escape" && scene() === "review") {
    review("close");
  } else {
    return false;
  }
  return true;
}

/** A cell's name aims at it. Says whether that was all the key did. @param {Typed} before @param {string} key */
function spellCell(before, key) {
  const board = isOffered("place") ? boards.near : targetBoard();
  if (before === "command" && name === "h" && /^\d$/.test(key)) {
    turnBack?.();
  }
  const [after, outcome] = TYPING_STEPS[before]?.[readKey(key, board)] ?? ["nothing", "unused"];
  typed = after;
  if (outcome === "aim") {
    activate(board.side);
    goTo(board, indexNamed(name, board));
  } else if (outcome === "unfinished") {
    tell({ text: phrase("notACell"), tone: "bad" });
  }
  return outcome !== "unused";
}

/**
 * Adds a letter or a digit to the name, and says what kind of key this is.
 * @param {string} key
 * @param {typeof boards.near} board
 * @returns {CellKey}
 */
function readKey(key, board) {
  if (/^[a-z]$/.test(key)) {
    name = key;
    if (REPORTS[key] || letterAction(key)) {
      return "command";
    }
    return indexNamed(`${key}1`, board) < 0 ? "other_letter" : "column";
  }
  if (/^\d$/.test(key)) {
    name += key;
    return indexNamed(name, board) < 0 ? "other_digit" : "row";
  }
  return CELL_KEYS[key] ?? "other";
}

/** Negative unless the board has it. @param {string} name @param {typeof boards.near} board */
function indexNamed(name, board) {
  return [...Array(board.size ** 2).keys()].findIndex((index) => board.nameOf(index) === name.toUpperCase());
}

/** @param {[number, number]} arrow */
function step([right, down]) {
  const board = activeBoard();
  const from = board.cursor % board.size;
  const col = from + right;
  const row = Math.floor(board.cursor / board.size) + down;
  if (Math.min(col, row) < 0 || Math.max(col, row) >= board.size) {
    const edge = phrase("edge", { cell: board.cursorCell().getAttribute("aria-label") ?? "" });
    announce(edge);
    speak(edge);
    return playSound({ name: "edge", pan: ((2 * from) / (board.size - 1) - 1) * WIDEST_PAN, afterMs: 0 });
  }
  goTo(board, row * board.size + col);
}

/** @param {typeof boards.near} board @param {number} index */
function goTo(board, index) {
  speak(board === boards.near ? carryTo(index) : board.label(index));
  board.cell(index).focus();
}

function act() {
  if (isOffered("place")) {
    liftOrPutDown();
  } else if (scene() === "review") {
    review("forward");
  } else if (activeBoard() === targetBoard()) {
    fire(targetBoard().cursor);
  } else if (scene() === "battle") {
    tell({ text: phrase("ownGrid"), tone: "bad" });
  }
}

/** Says whether the key did something. @param {string} key */
function letter(key) {
  const topic = REPORTS[key];
  if (topic) {
    report(topic);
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
    h: () => {
      turnBack = isPlacing ? turnLifted("h") : undefined;
    },
    v: () => (isPlacing ? turnLifted("v") : ifOffered("record", () => scene() === "review" || review("open"))),
    r: () => (isPlacing ? move({ type: "shuffle" }) : ifOffered("rematch", () => move({ type: "rematch" }))),
    o: () => isPlacing || switchGrid(),
    k: () => isOffered("share") && showInvitation(),
    s: () => ifOffered("chat", () => openDialog("chat-dialog")),
    w: () => ifOffered("claim", () => move({ type: "claim" })),
    x: () => ifOffered("resign", () => move({ type: "resign" })),
    y: () => ifOffered("answer_for_seat", () => move({ type: "give_seat" })),
    n: () => ifOffered("answer_for_seat", () => move({ type: "refuse_seat" })),
    m: toggleSound,
    z: toggleChat,
    a: () => recall(0),
    ",": () => recall(1),
    ".": () => recall(-1),
    "?": showKeys,
  };
  return byKey[key];
}

/**
 * A key that did nothing, and said nothing, would seem to have been lost.
 * @param {Offer} offer
 * @param {() => unknown} action
 */
function ifOffered(offer, action) {
  if (isOffered(offer)) {
    action();
  } else {
    tell({ text: phrase("doesNotApply"), tone: null });
  }
}

async function showInvitation() {
  await loadMenus();
  // Meanwhile a number may have shown that a column was meant.
  if (name === "k" && shown?.reminder) {
    byId("remind").click();
  } else if (name === "k") {
    openDialog("invitation-dialog");
  }
}

/** For whoever asks by a key, the keys come first. */
async function showKeys() {
  await loadMenus();
  const help = byId("help-dialog");
  const keys = byId("keys", HTMLDetailsElement);
  keys.open = true;
  find(".top", HTMLElement, help).after(keys);
  openDialog(help.id);
}

/** Says an announcement again: the latest for 0, else that far from the one last recalled. @param {number} step */
function recall(step) {
  const wanted = step === 0 ? 0 : (recalled.from === history ? recalled.back : 0) + step;
  recalled = { from: history, back: Math.max(0, Math.min(wanted, history.length - 1)) };
  const saying = history[history.length - 1 - recalled.back];
  if (saying) {
    showTip(saying.text);
    announce(saying.heard || saying.text);
    speak(saying.spoken || saying.text);
  }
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
