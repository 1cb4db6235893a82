// Everything in words: the announcements and their history, the line of advice, and the chat.

/** @import { Bubble, Message, Saying } from "../frames.js" */
import { announce } from "../shell/announcer.js";
import { byId, find, findAll, make, phrase, showText } from "../shell/dom.js";
import { changeSettings, onSettingsChange, settings } from "../shell/settings.js";
import { speak } from "./sound.js";

const RECENT = 5;
const HISTORY = 500;

/** Oldest first. @type {Saying[]} */
let history = [];
/** How many announcements back the player has stepped. */
let recalled = 0;
/** Remembered, because asking the page would lay it out in the middle of every shot. */
let isNewsScrolled = false;

/** @param {(what: Message) => void} move */
export function prepareTalk(move) {
  for (const form of findAll(".chat-form")) {
    const box = find("input", HTMLInputElement, form);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      showText("chat-error", "");
      if (box.value.trim()) {
        move({ type: "say", text: box.value });
        box.value = "";
      }
    });
  }
  byId("news").addEventListener("scroll", () => {
    isNewsScrolled = byId("news").scrollTop > 0;
  });
  byId("log-dialog").addEventListener("opening", () => {
    byId("log").replaceChildren(...history.map(paragraph).reverse());
  });
  byId("chat-dialog").addEventListener("opening", () => {
    byId("open-chat").classList.remove("unread");
    showText("chat-error", "");
  });
  for (const button of findAll(".mute")) {
    button.addEventListener("click", toggleSound);
  }
  onSettingsChange(showMute);
  showMute();
}

export function forgetTalk() {
  history = [];
  clearNews();
  showChat([]);
  byId("open-chat").classList.remove("unread");
}

/** @param {Saying} saying */
export function tell(saying) {
  // A shot in a long run is heard as nothing, and summed up later.
  if (saying.heard !== "") {
    announce(saying.heard ?? saying.text);
    speak(saying.spoken ?? saying.text);
  }
  history = [...history.slice(1 - HISTORY), saying];
  recalled = 0;
  if (!saying.tone) {
    return;
  }
  const said = byId("said");
  if (said.firstElementChild?.textContent !== unbroken(saying.text)) {
    said.prepend(paragraph(saying));
    said.children[RECENT]?.remove();
  }
  showTip("");
  if (isNewsScrolled) {
    byId("news").scrollTop = 0;
  }
  const isChatOpen = byId("chat-dialog", HTMLDialogElement).open;
  if (saying.tone === "bad" && isChatOpen) {
    showText("chat-error", saying.text);
  }
}

/** @param {Saying} saying */
function paragraph({ text, tone }) {
  return make("p", tone ?? "plain", unbroken(text));
}

/** French sets some marks off with a space, where no line may break. @param {string} text */
function unbroken(text) {
  return text.replace(/ (?=[!?:;%»])/g, "\u00a0").replaceAll("« ", "«\u00a0");
}

export function clearNews() {
  byId("said").replaceChildren();
  showTip("");
}

/**
 * A line for the eye alone, which lasts until the next announcement. An empty one takes it away.
 * @param {string} text
 * @param {string} [tone]
 */
export function showTip(text, tone = "") {
  showText("tip", text);
  byId("tip").className = tone;
}

/** Says an announcement again: the latest for 0, else that far from the one last recalled. @param {number} step */
export function recall(step) {
  const wanted = step === 0 ? 0 : recalled + step;
  recalled = Math.max(0, Math.min(wanted, history.length - 1));
  const saying = history[history.length - 1 - recalled];
  if (saying) {
    showTip(saying.text);
    announce(saying.heard || saying.text);
    speak(saying.spoken || saying.text);
  }
}

/** @param {string[]} rules */
export function showRules(rules) {
  byId("rules-list").replaceChildren(...rules.map((rule) => make("li", "", rule)));
}

/** @param {Bubble[]} chat */
export function showChat(chat) {
  const bubble = (/** @type {Bubble} */ { name, text, isMine }) =>
    make("p", isMine ? "bubble mine" : "bubble", make("b", "", make("bdi", "", name)), " ", make("bdi", "", text));
  byId("bubbles").replaceChildren(make("div", "", ...chat.map(bubble)));
  const isUnread = chat.at(-1)?.isMine === false && !byId("chat-dialog", HTMLDialogElement).open;
  byId("open-chat").classList.toggle("unread", isUnread);
}

export function toggleSound() {
  changeSettings({ sound: !settings.sound });
  tell({ text: phrase(settings.sound ? "soundOn" : "soundOff"), tone: "plain" });
}

function showMute() {
  for (const button of findAll(".mute")) {
    button.setAttribute("aria-pressed", String(!settings.sound));
  }
}
