// The announcements: the latest, their history, and the line of advice.

/** @import { Layout, Saying } from "../channel.js" */
import { announce } from "../shell/announcer.js";
import { byId, make, phrase, showText } from "../shell/dom.js";
import { changeSettings, settings } from "../shell/settings.js";
import { drawing } from "./board.js";
import { marked } from "./players.js";
import { speak } from "./sound.js";

const HISTORY = 500;

/** Oldest first. @type {Saying[]} */
export let history = [];
/** Remembered, because asking the page would lay it out in the middle of every shot. */
let isNewsScrolled = false;

export function forgetTalk() {
  history = [];
  clearNews();
}

/** What is told together is shown together, in place of what was there. @param {...Saying} sayings */
export function tell(...sayings) {
  // A shot in a long run is heard as nothing, and summed up later.
  for (const saying of sayings.filter(({ heard }) => heard !== "")) {
    announce(saying.heard ?? saying.text);
    speak(saying.spoken ?? saying.text);
  }
  history = [...history, ...sayings].slice(-HISTORY);
  const shown = sayings.filter(({ tone }) => tone);
  if (shown.length === 0) {
    return;
  }
  const kept = shown[0]?.isPostscript ? byId("said").children : [];
  byId("said").replaceChildren(...shown.map(withoutBanner).map(paragraph), ...kept);
  showTip("");
  if (isNewsScrolled) {
    byId("news").scrollTop = 0;
  }
  const complaint = shown.find(({ tone }) => tone === "bad");
  if (complaint && byId("chat-dialog", HTMLDialogElement).open) {
    showText("chat-error", complaint.text);
  }
}

/** An announcement ends with whose turn it is, which the eye has from the banner. @param {Saying} saying */
function withoutBanner(saying) {
  const ending = ` ${byId("banner-text").textContent.replaceAll("\u00a0", " ")}`;
  return saying.text.endsWith(ending) ? { ...saying, text: saying.text.slice(0, -ending.length) } : saying;
}

/** @param {Saying} saying */
export function paragraph({ text, tone }) {
  return make("p", tone ?? "plain", ...marked(text));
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

/** @param {Layout["rules"]} rules */
export function showRules(rules) {
  const item = (/** @type {[string, string]} */ [name, text]) => make("li", "", drawing(`rule-${name}`, "rule"), text);
  byId("rules-list").replaceChildren(...rules.map(item));
}

export function toggleSound() {
  changeSettings({ sound: !settings.sound });
  tell({ text: phrase(settings.sound ? "soundOn" : "soundOff"), tone: "plain" });
}

byId("news").addEventListener("scroll", () => {
  isNewsScrolled = byId("news").scrollTop > 0;
});
