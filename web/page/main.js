// Decides which screen an address stands for. Each screen's code is loaded when it is first needed.

/** @import { Failure } from "./channel.js" */
/** @import { Joining, Watching } from "./shell/site.js" */
import { byId, guardButtons, prepareDialogs } from "./shell/dom.js";
import * as link from "./shell/link.js";
import { loadHome, loadMenus, loadTally, startAgain } from "./shell/parts.js";
import { isSeatInAnotherTab, savedSeats, storeSeatNews } from "./shell/seats.js";
import { prepareSettings } from "./shell/settings.js";
import { codeInAddress, correctCommands, onNavigation, reviewInHistory, wayInHistory } from "./shell/site.js";
import { isStorageBlocked, keysBelow, read } from "./shell/storage.js";

/** @type {typeof import("./game/game.js") | undefined} */
let game;

/** Counts navigations, so that a slow one cannot overtake the next. */
let navigations = 0;

/**
 * @param {Failure} [failure] Why the game that was in front has gone, if it has.
 * @param {boolean} [isPressed] The player has just chosen this seat.
 */
function showAddress(failure, isPressed = false) {
  if (!game?.followHistory()) {
    loadAndShow(failure, isPressed).catch(startAgain);
  }
}

/** @param {Failure | undefined} failure @param {boolean} isPressed */
async function loadAndShow(failure, isPressed) {
  const navigation = ++navigations;
  game?.leave();
  if (keysBelow().length) {
    (await import("./shell/strays.js")).adoptStrays();
  }
  const code = codeInAddress();
  const way = code && !failure ? await wayBackInto(code) : undefined;
  const show = await loadScreen(code, way, failure, isPressed);
  if (navigation === navigations) {
    show();
    document.documentElement.classList.toggle("returning", Boolean(way));
  }
  game = await import("./game/game.js");
  // Only a newcomer has neither notifications, nor games to carry away if this address dies.
  if (!code || savedSeats().length) {
    loadMenus();
  }
}

/**
 * @param {string} code
 * @param {Joining | Watching | undefined} way
 * @param {Failure | undefined} failure
 * @param {boolean} isPressed
 * @returns {Promise<() => void>} What shows it.
 */
async function loadScreen(code, way, failure, isPressed) {
  if (way) {
    const { enter } = await import("./game/game.js");
    return () => enter(way, showAddress, isPressed);
  }
  if (code) {
    const { showDoor } = await import("./lobby/door.js");
    return () => showDoor(code, failure);
  }
  const saved = !failure && reviewInHistory() && read(`record:${reviewInHistory()}`);
  if (saved) {
    const { replay } = await import("./game/game.js");
    return () => replay(saved, showAddress);
  }
  const { showHome } = await loadHome();
  return () => showHome(failure);
}

/**
 * The seat that this tab had, or else one of this browser's that no other tab is using.
 * @param {string} code
 * @returns {Promise<Joining | Watching | undefined>}
 */
async function wayBackInto(code) {
  const own = wayInHistory();
  if (own?.code === code) {
    return own;
  }
  if (location.hash === "#watch") {
    return { type: "watch", code };
  }
  if (location.hash.startsWith("#s")) {
    return undefined;
  }
  for (const { nick, token } of savedSeats().filter((seat) => seat.code === code)) {
    if (!(await isSeatInAnotherTab(token))) {
      return { type: "join", nick, token, code };
    }
  }
  return undefined;
}

if (!document.documentElement.classList.contains("outdated") && prepareSettings()) {
  prepareDialogs(loadMenus);
  guardButtons();
  correctCommands();
  byId("storage-warning").hidden = !isStorageBlocked();
  link.storeWith((frame) => {
    storeSeatNews(frame);
    dispatchEvent(new CustomEvent("frame", { detail: frame }));
    const { recount } = frame;
    if (recount) {
      loadTally().then(({ keepTally }) => keepTally(recount));
    }
  });
  link.dial();
  onNavigation(showAddress);
  showAddress();
}
