// A tournament's games: those under way, and a knockout's bracket.

/** @import { HallGame, HallRound } from "../channel.js" */
import { byId, find, make, phrase, verbatim } from "../shell/dom.js";
import { request } from "./organiser.js";
import { arrange } from "./standings.js";

const CELL_PX = 16;
const SEA = "#1462a8";

/** A miss, a hit and a sunken ship differ in shape as well as in colour. @type {Record<string, [string, number]>} */
const MARKS = { o: ["#d7eefc", 0.2], x: ["#ffb02e", 0.45], "#": ["#d92d20", 0] };

/** By code. @type {Map<string, HTMLElement>} */
let items = new Map();

/** @param {HallGame[]} games */
export function showGames(games) {
  items = new Map(games.map((game) => [game.code, fillItem(items.get(game.code) ?? newItem(game), game)]));
  arrange(byId("live-games"), [...items.values()]);
  byId("live-games").classList.toggle("few", games.length <= 2);
  byId("hall-games").hidden = games.length === 0;
}

/** @param {HallGame} game */
function newItem({ code, grids }) {
  const side = () => make("span", "side", verbatim(""), ...(grids ? [document.createElement("canvas")] : []));
  const button = make("button", "", side(), side());
  button.dataset.once = "";
  button.addEventListener("click", () => request({ type: "watch", code }));
  return make("li", "", button);
}

/** @param {HTMLElement} item @param {HallGame} game */
function fillItem(item, { label, names, grids }) {
  find("button", HTMLElement, item).setAttribute("aria-label", phrase("watchPair", { other: label }));
  for (const [seat, side] of [...item.querySelectorAll(".side")].entries()) {
    find("bdi", HTMLElement, side).textContent = names[seat] ?? "";
    const canvas = side.querySelector("canvas");
    if (canvas) {
      drawGrid(canvas, grids?.[seat] ?? []);
    }
  }
  return item;
}

/** @param {HTMLCanvasElement} canvas @param {string[]} rows */
function drawGrid(canvas, rows) {
  canvas.width = canvas.height = rows.length * CELL_PX;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(CELL_PX, CELL_PX);
  for (const [y, row] of rows.entries()) {
    for (const [x, mark] of [...row].entries()) {
      const [colour, radius] = MARKS[mark] ?? [SEA, 0];
      pen.fillStyle = radius ? SEA : colour;
      pen.fillRect(x + 0.03, y + 0.03, 0.94, 0.94);
      pen.fillStyle = colour;
      pen.beginPath();
      pen.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

/** @param {HallRound[]} rounds */
export function showBracket(rounds) {
  const tie = (/** @type {HallRound["ties"][0]} */ [names, winner]) =>
    make(
      "li",
      "",
      ...names.map((name, index) => entrant(name, winner === null ? "" : index === winner ? "won" : "lost")),
    );
  const column = (/** @type {HallRound} */ { name, ties, more }) =>
    make("div", "stage", make("h3", "", name), make("ol", "", ...ties.map(tie)), make("p", "small", more));
  byId("rounds").replaceChildren(...rounds.map(column));
  byId("rounds").classList.toggle("alone", rounds.length === 1 && (rounds[0]?.ties.length ?? 0) > 1);
  byId("rounds").style.setProperty("--ties", String(rounds[0]?.ties.length));
  byId("hall-bracket").hidden = rounds.length === 0;
}

/** @param {string} name @param {string} fate */
function entrant(name, fate) {
  const verdict = fate === "won" ? [make("span", "unseen", `, ${phrase("tieWinner")}`)] : [];
  return make("p", fate, verbatim(name), ...verdict);
}
