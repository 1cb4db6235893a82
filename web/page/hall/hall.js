// A tournament between its games, for a player, the organiser or a projector.

/** @import { Entered, Frame, HallClock, HallOffer, HallScene } from "../channel.js" */
/** @import { Visit } from "../game/game.js" */
import { digits } from "../game/headline.js";
import { stayAwake } from "../game/screen.js";
import { loadSounds } from "../game/sound.js";
import { fill, prepareCard } from "../menus/sharing.js";
import { byId, findAll, handFocusTo, openDialog, phrase, showScreen, showText } from "../shell/dom.js";
import { saveFile } from "../shell/files.js";
import { loadResult, loadSinking } from "../shell/parts.js";
import { baseUrl } from "../shell/site.js";
import { showBracket, showGames } from "./games.js";
import { showSwitches } from "./organiser.js";
import { showPodium, showStandings } from "./standings.js";

let clockTimer = 0;

/** @param {Visit} visit @param {Frame} frame */
export function showHall(visit, { hall, hallClock, privateLink, download, says }) {
  // A game has begun while this part was on its way.
  if (visit.room) {
    return;
  }
  if (hall && visit.entered) {
    arrive(visit.entered);
    draw(hall);
  }
  if (hallClock) {
    showClock(hallClock);
  }
  if (privateLink) {
    showText("private-advice", privateLink.advice);
    fill(byId("private"), privateLink.shared);
    openDialog("private-dialog");
  }
  if (download) {
    saveFile(download.name, download.text, "text/csv");
  }
  const complaint = says?.find(({ tone }) => tone === "bad");
  if (complaint) {
    showText("hall-error", complaint.text);
    byId("hall-error").scrollIntoView({ block: "nearest" });
  }
}

/** @param {Entered} entered */
function arrive({ code, spelled, invitation }) {
  if (document.body.dataset.screen === "hall") {
    return;
  }
  showScreen("hall", () => byId("hall-title"));
  showText("hall-error", "");
  byId("hall-code").textContent = code;
  byId("hall-code").setAttribute("aria-label", spelled);
  byId("projector", HTMLAnchorElement).href = `${baseUrl}${code}${location.search}#watch`;
  if (invitation) {
    fill(byId("hall-sharing"), invitation);
    // Plain http is what a browser tries last, so only that must be spelled out.
    const address = invitation.link.replace(/^https:\/\//, "").slice(0, -code.length - 1);
    byId("hall-address").textContent = address;
  }
  // There is time now for what the games will need.
  loadSounds();
  loadSinking().then(loadResult);
}

/** @param {HallScene} scene */
function draw(scene) {
  const hall = byId("hall");
  const focused = document.activeElement;
  Object.assign(hall.dataset, { role: scene.role, phase: scene.phase });
  hall.classList.toggle("knockout", scene.bracket.length > 0);
  hall.classList.toggle("inviting", scene.offers.includes("invite"));
  document.title = `${scene.title} – ${phrase("title")}`;
  showText("hall-title", scene.title);
  showText("hall-headline", scene.headline);
  showText("hall-rank", scene.ownRank);
  showText("hall-rule", scene.phase === "waiting" ? scene.rule : "");
  for (const element of findAll("#hall [data-hall-offer], #hall [data-for]")) {
    const { hallOffer, for: roles } = /** @type {{hallOffer?: HallOffer, for?: string}} */ (element.dataset);
    element.hidden = hallOffer ? !scene.offers.includes(hallOffer) : !roles?.includes(scene.role);
  }
  showSwitches(scene);
  showPodium(scene);
  showStandings(scene);
  showBracket(scene.bracket);
  showGames(scene.games);
  stayAwake(scene.phase !== "over");
  if (focused instanceof HTMLElement && focused !== document.body && !focused.closest("dialog")) {
    keepFocus(focused);
  }
}

/** An element that is moved loses the focus, and one that has gone must hand it on. @param {HTMLElement} focused */
function keepFocus(focused) {
  if (focused.getClientRects().length === 0) {
    handFocusTo(() => byId("hall-title"));
  } else if (document.activeElement !== focused) {
    focused.focus({ preventScroll: true });
  }
}

/** @param {HallClock} clock */
function showClock({ leftMs, isRunning }) {
  clearTimeout(clockTimer);
  byId("hall-clock").hidden = leftMs === null;
  const endsAt = performance.now() + (leftMs ?? 0);
  const tick = () => {
    const left = Math.max(0, endsAt - performance.now());
    byId("hall-clock").textContent = digits(Math.ceil(left / 1000));
    if (isRunning && left > 0) {
      clockTimer = setTimeout(tick, (left % 1000) + 1);
    }
  };
  tick();
}

prepareCard(byId("hall-sharing"));
prepareCard(byId("private"));
byId("hall").addEventListener("click", () => showText("hall-error", ""));
