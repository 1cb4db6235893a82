// The player's settings, and how they play. An input with `data-setting` shows and changes the one that it names.

import { findAll } from "./dom.js";
import { language } from "./site.js";
import { PREFIX, read, write } from "./storage.js";

const { usualPace, longestPace } = document.documentElement.dataset;

export const settings = {
  nick: "",
  /** The second player on this device. */
  partner: "",
  level: "normal",
  sound: true,
  volume: 70,
  oneTap: false,
  jokes: true,
  chat: true,
  paceMs: Number(usualPace),
  speak: false,
  /** In words a minute. */
  speechRate: 180,
  spellCells: false,
};

/** A damaged value is brought back into its range. @type {Record<string, [number, number]>} */
const RANGES = { volume: [0, 100], paceMs: [0, Number(longestPace)], speechRate: [80, 440] };

/**
 * The one setting that is observed. No page can tell that a screen reader is running, and this comes closest.
 * A phone's screen reader presses buttons with no real pointer and no key, so its player stays unknown.
 * @type {import("../channel.js").InputMethod}
 */
export let inputMethod = "unknown";

/** Whether the latest pointer was a real finger, or a pen. */
export let isFinger = false;

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher */
export function onSettingsChange(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<typeof settings & {language: string}>} changes */
export function changeSettings(changes) {
  write("settings", { ...read("settings"), ...changes });
  take(changes);
  tellWatchers();
}

function tellWatchers() {
  for (const watcher of watchers) {
    watcher();
  }
}

/** Takes those values that are of the right type. @param {Record<string, unknown>} values */
function take(values) {
  for (const [name, usual] of Object.entries(settings)) {
    const value = values[name];
    const [least, most] = RANGES[name] ?? [];
    if (typeof value === typeof usual) {
      const inRange = most ? Math.round(Math.max(least ?? 0, Math.min(Number(value), most))) : value;
      Object.assign(settings, { [name]: inRange });
    }
  }
  showSettings();
}

export function showSettings() {
  for (const input of findAll("[data-setting]", HTMLInputElement)) {
    const value = Object(settings)[input.name];
    if (input.type === "checkbox") {
      input.checked = value;
    } else if (input.type === "radio") {
      input.checked ||= input.value === value;
    } else if (input.value !== String(value)) {
      input.value = value;
    }
  }
  for (const button of findAll(".mute")) {
    button.setAttribute("aria-pressed", String(!settings.sound));
  }
}

/** @param {Event} event */
function followInput({ target, type }) {
  if (target instanceof HTMLSelectElement && target.matches(".language") && type === "change") {
    changeSettings({ language: target.value });
    loadIn(target.value);
  } else if (target instanceof HTMLInputElement && target.matches("[data-setting]")) {
    const value = { checkbox: target.checked, range: target.valueAsNumber }[target.type] ?? target.value;
    // A name is stored only once a server has accepted it.
    (target.type === "text" || type === "input" ? take : changeSettings)({ [target.name]: value });
  }
}

/** The server words the page, so another language is another load. A game comes straight back. */
function loadIn(/** @type {string} */ code) {
  const url = new URL(location.href);
  url.searchParams.set("lang", code);
  history.replaceState(history.state, "", url);
  location.reload();
}

/** Says whether the page is staying, and not loading again in the player's language. */
export function prepareSettings() {
  const saved = read("settings") ?? {};
  const isKnown = findAll(".language option", HTMLOptionElement).some(({ value }) => value === saved.language);
  if (isKnown && saved.language !== language) {
    loadIn(saved.language);
    return false;
  }
  for (const picker of findAll(".language", HTMLSelectElement)) {
    picker.value = language;
  }
  // A name may have been typed while the scripts were on their way.
  const typed = findAll("[name=nick]", HTMLInputElement).find((box) => box.value)?.value;
  take({ ...saved, nick: typed ?? saved.nick });
  addEventListener("input", followInput);
  addEventListener("change", followInput);
  addEventListener("storage", ({ key }) => {
    // Another tab has changed them. A name that is being typed here stays.
    if (key === `${PREFIX}settings`) {
      take({ ...read("settings"), nick: null, partner: null });
      tellWatchers();
    }
  });
  return true;
}

/** @param {typeof inputMethod} used */
function noteInput(used) {
  if (used !== inputMethod) {
    inputMethod = used;
    tellWatchers();
  }
}

/** VoiceOver's pointer has no size. TalkBack's is one pixel that does not press. @param {PointerEvent} event */
function notePointer({ width, height, pressure, detail, pointerType }) {
  const isReaders = Math.max(width, height) < 1 || (width * height === 1 && pressure === 0 && detail === 0);
  isFinger = !isReaders && pointerType !== "mouse";
  const real = isFinger ? "finger" : "pointer";
  noteInput(isReaders ? "unknown" : real);
}

/** No real pointer is still down when its click comes, but TalkBack's can be. @param {MouseEvent} event */
function noteClick({ buttons }) {
  if (buttons === 1) {
    isFinger = false;
    noteInput("unknown");
  }
}

addEventListener("pointerdown", notePointer, true);
addEventListener("click", noteClick, true);
// Everyone types their name and their messages.
addEventListener("keydown", ({ target }) => target instanceof HTMLInputElement || noteInput("keyboard"), true);
