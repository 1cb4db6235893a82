// The card that a game ends on, and the pennants for a win.

/** @import { ResultCard } from "../channel.js" */
import { scene } from "../game/headline.js";
import { drawFace, marked, players } from "../game/players.js";
import { byId, findAll, make, verbatim } from "../shell/dom.js";
import { loadMenus } from "../shell/parts.js";
import "./download.js";
import { offerNextCaptain } from "./next-captain.js";

/** The last ship goes down first. A second tap that was meant for the grid comes within this too. */
const LAST_SHOT_MS = 1_700;
const STILL_MS = 500;
const PARTY_MS = 4_500;
const PENNANTS = 36;

let emoji = "";
let timer = 0;

/**
 * @param {ResultCard} result
 * @param {boolean} isNews The game has ended under the player's eyes.
 * @param {boolean} wasShot It ended with a shot.
 */
export function showResult(result, isNews, wasShot) {
  emoji = result.emoji;
  byId("result-title").replaceChildren(...marked(result.title));
  byId("last-word").replaceChildren(...marked(result.remark));
  byId("last-word").hidden = !result.remark;
  drawFace(byId("winner", SVGElement), players[result.winner]);
  const [near, far] = findAll("#figures thead th");
  near?.replaceChildren(verbatim(players.near?.name ?? ""));
  far?.replaceChildren(verbatim(players.far?.name ?? ""));
  byId("figures", HTMLTableElement).tBodies[0]?.replaceChildren(...result.figures.map(figuresRow));

  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  clearTimeout(timer);
  timer = setTimeout(bringIn, isNews && wasShot ? (isStill ? STILL_MS : LAST_SHOT_MS) : 0, isNews);
}

/** @param {[string, string, string]} row */
function figuresRow([heading, ...figures]) {
  const head = Object.assign(make("th", "", heading), { scope: "row" });
  return make("tr", "", head, ...figures.map((figure) => make("td", "", figure)));
}

/** @param {boolean} isNews */
function bringIn(isNews) {
  const { dataset } = byId("game");
  if (scene() !== "over") {
    return;
  }
  offerNextCaptain();
  dataset.layout = "result";
  if (isNews && dataset.mood === "won") {
    byId("party").replaceChildren(...Array.from({ length: PENNANTS }, (_, index) => pennant(index)));
    setTimeout(() => byId("party").replaceChildren(), PARTY_MS);
  }
}

byId("share-result").addEventListener("click", async () => (await loadMenus()).showEmoji(emoji));

/** Each knows its share of the way across, and has some luck of its own. @param {number} index */
function pennant(index) {
  const piece = make("i", "");
  piece.style.setProperty("--share", String(index / PENNANTS));
  piece.style.setProperty("--luck", String(Math.random()));
  return piece;
}
