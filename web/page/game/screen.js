// Fits the game to the screen, and keeps the screen awake.

import { byId, findAll } from "../shell/dom.js";

/** A game that has been quiet for this long is no longer live. */
const AWAKE_MS = 300_000;

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let sleepTimer = 0;

/** Measured in the player's own letters, which a media query would not always do. */
function shape() {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const { clientWidth, clientHeight } = document.documentElement;
  const [width, height] = [clientWidth / rem, clientHeight / rem];
  if (width >= 52 && height > 32 && width >= height) {
    return "wide";
  }
  if (width >= 34 && width >= 1.25 * height) {
    return "sideways";
  }
  if (width < 19 || height < 28) {
    return "cramped";
  }
  return height - width >= 22 ? "tall" : "upright";
}

export function fitScreen() {
  const { dataset } = byId("game");
  if (dataset.shape !== shape()) {
    dataset.shape = shape();
  }
}

/** Call it again with each piece of news. @param {boolean} isLive */
export function stayAwake(isLive) {
  clearTimeout(sleepTimer);
  if (isLive) {
    sleepTimer = setTimeout(stayAwake, AWAKE_MS, false);
    // It is missing over plain http, and refused to a hidden page or a phone that is saving power.
    lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

// A grid is the largest square that its frame has room for. Container units would need iOS 16.
const frames = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    const side = Math.min(contentRect.width, contentRect.height);
    /** @type {HTMLElement} */ (target).style.setProperty("--side", `${side}px`);
  }
  requestAnimationFrame(fitScreen);
});
for (const frame of findAll(".frame")) {
  frames.observe(frame);
}
addEventListener("resize", fitScreen);
// A browser drops the lock when the page is hidden.
document.addEventListener("visibilitychange", () => {
  if (lock && !document.hidden) {
    lock = undefined;
    stayAwake(true);
  }
});
