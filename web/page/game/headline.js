// What a glance shows: the banner, the clock, the tab's title, and which buttons apply.

/** @import { Countdown, Headline, Offer } from "../channel.js" */
import { byId, findAll, handFocusTo, phrase } from "../shell/dom.js";
import { language } from "../shell/site.js";
import { activate, activeBoard, boards } from "./board.js";
import { marked } from "./players.js";

const URGENT_MS = 10_000;

/** A screen reader takes seconds to introduce a grid, so the news of the turn gets a head start. */
const NEWS_FIRST_MS = 700;

/** On a shared device, a miss is seen for this long before the other grid takes its place. */
const HANDOVER_MS = 1_000;

/** @type {Headline | undefined} */
export let shown;
let clockTimer = 0;

export function forgetHeadline() {
  shown = undefined;
}

export function scene() {
  return shown?.scene;
}

/** @param {Offer} offer */
export function isOffered(offer) {
  return shown?.offers.includes(offer) ?? false;
}

/** The grid that the player fires at. */
export function targetBoard() {
  return boards[shown?.aim ?? "far"];
}

/** @param {Headline} headline */
export function showHeadline(headline) {
  const before = shown;
  const focused = document.activeElement;
  shown = headline;

  const game = byId("game");
  game.dataset.scene = headline.scene;
  game.classList.toggle("shared", isOffered("pass"));
  game.dataset.mood = headline.mood;
  game.dataset.target = headline.target ?? "";
  // The result card is brought in by its own part, once the last shot has been seen.
  if (headline.scene !== "over" || before?.scene !== "over") {
    game.dataset.layout = layoutOf(headline);
  }
  byId("banner-text").replaceChildren(...marked(headline.banner));
  byId("banner-text").style.setProperty("--letters", String(headline.banner.length));
  document.title = `${headline.mood === "my_move" ? "▶ " : ""}${headline.banner} – ${phrase("title")}`;
  showOffers();
  dispatchEvent(new Event("headline"));
  if (before?.offers.includes("invite") && !isOffered("invite")) {
    byId("invitation-dialog", HTMLDialogElement)?.close();
  }
  faceTheAction(before, headline);
  if (before && focused instanceof HTMLElement && game.contains(focused)) {
    keepFocusUseful(focused, before.scene !== headline.scene);
  }
}

/** @param {Headline} headline */
function layoutOf({ scene, steps }) {
  if (steps) {
    return steps[0] === steps[1] ? "summary" : "review";
  }
  return scene === "over" ? "battle" : scene;
}

/** Shows what goes with the present offers and scene, and hides the rest. */
function showOffers() {
  for (const element of findAll("[data-offer], [data-in]")) {
    const { offer, in: scenes } = /** @type {{offer?: Offer, in?: string}} */ (element.dataset);
    const isHidden = (offer && !isOffered(offer)) || (scenes && !scenes.includes(scene() ?? "none"));
    element.toggleAttribute("hidden", Boolean(isHidden));
  }
  for (const facts of findAll(".facts")) {
    facts.replaceChildren(...(shown?.facts ? marked(shown.facts) : []));
  }
}

/**
 * @param {Headline | undefined} before
 * @param {Headline} now
 */
function faceTheAction(before, now) {
  const myTurnCame = now.offers.includes("fire") && !before?.offers.includes("fire");
  const isReadingOwnGrid = boards.near.grid.querySelector(":focus-visible");
  if (now.scene === "review") {
    activate(now.target ?? "far");
  } else if (now.scene === "placing") {
    activate("near");
  } else if (now.scene === "over" && before?.scene === "battle") {
    // The last shot fell there.
    activate(before.target ?? "far");
  } else if (now.scene !== before?.scene) {
    activate(now.aim);
  } else if (now.aim !== before.aim && boards[before.aim].grid.querySelector(":focus-visible")) {
    targetBoard().cursorCell().focus();
  } else if (now.aim !== before.aim) {
    activate(now.aim, HANDOVER_MS);
  } else if (myTurnCame && !isReadingOwnGrid) {
    activate(now.aim);
  }
}

/**
 * The focus moves only if it was on nothing in particular, on what has gone, or on a grid that this
 * scene has no use for.
 * @param {HTMLElement} focused
 * @param {boolean} isNewScene
 */
function keepFocusUseful(focused, isNewScene) {
  const isOnGrid = focused.classList.contains("cell");
  // A battle hides neither grid, and measuring one would slow every shot.
  if (isOnGrid && !isNewScene && scene() === "battle") {
    return;
  }
  const hasGone = focused.getClientRects().length === 0;
  const wasWaiting = focused === byId("game");
  if (hasGone) {
    // If it fell to the document, Orca would read the page's title, and take the keys back.
    byId("game").focus({ preventScroll: true });
  }
  if (hasGone || wasWaiting || (isNewScene && isOnGrid)) {
    handFocusTo(nextToUse, isOffered("fire") || scene() === "over" ? NEWS_FIRST_MS : undefined);
  }
}

/** For when the focus may have been left on something that has gone. */
export function rescueFocus() {
  const focused = document.activeElement;
  const isLost = focused === document.body || focused?.getClientRects().length === 0;
  if (shown && isLost && document.body.dataset.screen === "game") {
    handFocusTo(nextToUse);
  }
}

/** What the player will most likely want to press. While they can only wait, that is the game as a whole. */
export function nextToUse() {
  if (scene() === "review") {
    return byId("next-shot") ?? byId("game");
  }
  if (isOffered("ready")) {
    return byId("ready");
  }
  const isWaiting = isOffered("seat") && scene() !== "over" && !isOffered("fire");
  return isWaiting ? byId("game") : activeBoard().cursorCell();
}

/** @param {Countdown} countdown */
export function showClock({ leftMs, wholeMs }) {
  clearTimeout(clockTimer);
  const clock = byId("clock");
  clock.hidden = leftMs === null;
  if (leftMs === null) {
    return;
  }
  // The device's date may jump. This clock only stands still in sleep, and a ping then sets it again.
  const endsAt = performance.now() + leftMs;
  const tick = () => {
    const left = Math.max(0, endsAt - performance.now());
    clock.textContent = digits(Math.ceil(left / 1000));
    clock.classList.toggle("urgent", left <= Math.min(URGENT_MS, wholeMs / 2));
    if (left > 0) {
      clockTimer = setTimeout(tick, (left % 1000) + 1);
    }
  };
  tick();
}

/** "0:42", "7h 59m" or "4d 23h". @param {number} seconds */
export function digits(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) {
    return `${inUnits(Math.floor(hours / 24), "day")} ${inUnits(hours % 24, "hour")}`;
  }
  if (hours > 0) {
    return `${inUnits(hours, "hour")} ${inUnits(minutes % 60, "minute")}`;
  }
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {number} count
 * @param {string} unit
 */
function inUnits(count, unit) {
  return count.toLocaleString(language, { style: "unit", unit, unitDisplay: "narrow" });
}

addEventListener("partloaded", showOffers);
