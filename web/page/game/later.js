// Hands a game's frames and keys to the parts that are loaded later, and fetches those in good time.

/** @import { Frame } from "../channel.js" */
import { loadKeys, loadMenus, loadResult, loadReviewing, loadSinking, loadTally } from "../shell/parts.js";
import { inputMethod } from "../shell/settings.js";

/** The first shot's own animation comes first. */
const LOAD_AHEAD_MS = 1_000;

/** A game has gone quiet after this long, or sooner if the player has just moved and nobody is there to answer. */
const QUIET_MS = 20_000;
const ALONE_MS = 3_000;

/** @type {typeof import("./keys.js") | undefined} */
let keys;
let quietTimer = 0;

/** From the player's first shot on, nothing waits for the rest of the page, so that is fetched. @param {Frame} frame */
export function loadAhead({ impacts, entered, bookmark, headline }) {
  const hasFired = impacts?.some(({ side }) => side === "far") || (entered && (bookmark?.shots_seen ?? 0) > 1);
  if (hasFired) {
    setTimeout(() => loadSinking().then(loadMenus).then(loadResult).then(loadTally), LOAD_AHEAD_MS);
  }
  if (headline) {
    const isAlone = !entered && (headline.reminder || headline.offers.includes("invite"));
    clearTimeout(quietTimer);
    quietTimer = setTimeout(async () => (await loadMenus()).offerNotifications(), isAlone ? ALONE_MS : QUIET_MS);
  }
}

/**
 * @param {Frame} frame
 * @param {boolean} wasPlaying The game was under way before this frame.
 */
export function drawInParts({ result, headline, keyShots, transfer, impacts }, wasPlaying) {
  if (result) {
    loadResult().then(({ showResult }) => showResult(result, wasPlaying, Boolean(impacts)));
  }
  if (keyShots || headline?.steps) {
    loadReviewing().then(({ showReview }) => showReview(headline?.steps, keyShots));
  }
  if (transfer) {
    loadMenus().then(({ showTransfer }) => showTransfer(transfer));
  }
  if (headline?.reminder) {
    loadMenus();
  }
}

/** The keys' code comes with the first key, and then gets that one too. @param {KeyboardEvent} event */
export function passKey(event) {
  if (keys) {
    keys.handleKey(event);
  } else if (inputMethod === "keyboard") {
    loadKeys().then((loaded) => {
      keys = loaded;
      keys.handleKey(event);
    });
  }
}
