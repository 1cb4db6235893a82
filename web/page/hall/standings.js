// The players: who has joined, how they rank, and at the end the podium.

/** @import { HallRow, HallScene } from "../channel.js" */
import { drawing } from "../game/board.js";
import { byId, find, make, phrase, showText, verbatim } from "../shell/dom.js";
import { manage } from "./organiser.js";

/** Each player keeps their element, so that the focus and a finger's target outlast every change. */
const lines = new Map(/** @type {[number, {line: HTMLElement, shown: string}][]} */ ([]));

/** @param {HallScene} scene */
export function showStandings({ rows, phase, role, headCount, more }) {
  const list = byId("standings");
  showText("hall-standings-title", phase === "waiting" ? headCount : phrase("standings"));
  showText("hall-more", more);
  list.style.setProperty("--count", String(rows.length));
  list.dataset.crowd = rows.length > 90 ? "school" : rows.length > 36 ? "year" : rows.length > 10 ? "class" : "few";
  const wanted = rows.map((row) => lineOf(row, role === "organiser"));
  arrange(list, wanted);
  for (const [number, { line }] of lines) {
    if (!line.isConnected) {
      lines.delete(number);
    }
  }
}

/** Gives a list these children, and leaves it alone if it has them. @param {HTMLElement} list @param {HTMLElement[]} wanted */
export function arrange(list, wanted) {
  if (wanted.length !== list.children.length || wanted.some((item, index) => item !== list.children[index])) {
    list.replaceChildren(...wanted);
  }
}

/** @param {HallRow} row @param {boolean} isManaged */
function lineOf(row, isManaged) {
  const known = lines.get(row.number) ?? { line: newLine(), shown: "" };
  const shown = JSON.stringify([row, isManaged]);
  if (known.shown !== shown) {
    fillLine(known.line, row, isManaged);
  }
  lines.set(row.number, { line: known.line, shown });
  return known.line;
}

function newLine() {
  const figure = (/** @type {string} */ name) =>
    make("span", name, make("span", "unseen", `, ${phrase(name)} `), make("b", ""));
  const who = make("span", "who", verbatim(""), " ", make("span", "small note"));
  const button = make("button", "round", drawing("icon-pencil", "icon"));
  return make(
    "li",
    "",
    make("b", "rank"),
    " ",
    drawing("face-sailor", "face"),
    who,
    figure("wins"),
    figure("losses"),
    button,
  );
}

/** @param {HTMLElement} line @param {HallRow} row @param {boolean} isManaged */
function fillLine(line, row, isManaged) {
  const texts = { ".rank": row.rank, bdi: row.name, ".note": row.note, ".wins b": row.wins, ".losses b": row.losses };
  for (const [selector, text] of Object.entries(texts)) {
    find(selector, HTMLElement, line).textContent = String(text);
  }
  line.style.setProperty("--hue", String(row.hue));
  line.classList.toggle("me", row.isMe);
  line.classList.toggle("idle", row.isIdle);
  const button = find("button", HTMLElement, line);
  button.hidden = !isManaged;
  button.setAttribute("aria-label", phrase("manage", { other: row.name }));
  button.onclick = () => manage(row);
}

/** @param {HallScene} scene */
export function showPodium({ rows, podium }) {
  const step = (/** @type {HallRow} */ { name, hue, rank }) => {
    const item = make("li", "", drawing("face-sailor", "face"), verbatim(name), make("b", "", String(rank)));
    item.style.setProperty("--hue", String(hue));
    item.style.setProperty("--letters", String(Math.max(...name.split(" ").map((word) => word.length))));
    return item;
  };
  const steps = rows.slice(0, podium).map(step);
  const list = byId("hall-podium");
  list.hidden = podium === 0;
  // Drawn again, it would rise again.
  if (list.textContent !== steps.map((item) => item.textContent).join("")) {
    list.replaceChildren(...steps);
  }
}
