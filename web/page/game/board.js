// One grid: its cells, its ships, the strip of its fleet, and its cursor.

/** @import { BoardChange, BoardSide, Direction, ShipInfo } from "../channel.js" */
import { byId, find, make } from "../shell/dom.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * One of the drawings in the page.
 * @param {string} id
 * @param {string} className
 */
export function drawing(id, className) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `#${id}`);
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** A cell is known by its index in reading order. */
export class Board {
  size = 0;
  /** The one cell that is a tab stop. */
  cursor = 0;
  /** @type {HTMLElement[]} */
  cells = [];
  /** What each cell is called after its name, unless it is blank. @type {Map<number, string>} */
  labels = new Map();
  blank = "";
  /** @type {ShipInfo[]} */
  fleet = [];
  /** By a ship's index, for those whose place is known. @type {Map<number, SVGSVGElement>} */
  hulls = new Map();

  /** @param {BoardSide} side */
  constructor(side) {
    this.side = side;
    this.root = byId(side);
    this.grid = this.part(".cells");
  }

  /** @param {string} selector */
  part(selector) {
    return find(selector, HTMLElement, this.root);
  }

  /** @param {number} index */
  nameOf(index) {
    return String.fromCharCode(65 + (index % this.size)) + (Math.floor(index / this.size) + 1);
  }

  /** @param {string} name */
  indexOf(name) {
    return (Number(name.slice(1)) - 1) * this.size + name.charCodeAt(0) - 65;
  }

  /** @param {number} index */
  cell(index) {
    return /** @type {HTMLElement} */ (this.cells[index]);
  }

  cursorCell() {
    return this.cell(this.cursor);
  }

  /** The index of the cell that an event is about, or -1. @param {Event} event */
  indexUnder({ target }) {
    return this.cells.findIndex((cell) => target instanceof Node && cell.contains(target));
  }

  /** Makes every cell blank. A grid of the same size keeps its elements, and so the focus. @param {number} size */
  lay(size) {
    if (size !== this.size) {
      this.build(size);
    }
    for (const index of this.cells.keys()) {
      this.paint(index, "water", null);
    }
    this.labels.clear();
    this.showFleet([]);
  }

  /** @param {number} size */
  build(size) {
    this.size = size;
    byId("game").style.setProperty("--size", String(size));
    const range = [...Array(size).keys()];
    const rows = range.map(() => make("div", "", ...range.map(() => make("div", "cell"))));
    this.cells = rows.flatMap((row) => /** @type {HTMLElement[]} */ ([...row.children]));
    for (const row of rows) {
      row.setAttribute("role", "row");
    }
    for (const cell of this.cells) {
      cell.setAttribute("role", "gridcell");
      cell.tabIndex = -1;
    }
    this.grid.replaceChildren(...rows);
    this.part(".letters").replaceChildren(...range.map((col) => make("span", "", this.nameOf(col).charAt(0))));
    this.part(".numbers").replaceChildren(...range.map((row) => make("span", "", String(row + 1))));
    this.cursor = 0;
    this.cursorCell().tabIndex = 0;
  }

  /** @param {BoardChange} change */
  apply(change) {
    for (const [name, look, label, heat] of change.cells) {
      const index = this.indexOf(name);
      this.paint(index, look, heat);
      this.labels.set(index, label);
      this.label(index);
    }
    if (change.caption) {
      byId(`${this.side}-fleet`).setAttribute("aria-label", change.caption.name);
      this.grid.setAttribute("aria-label", change.caption.name);
      this.blank = change.caption.blank;
      for (const index of this.cells.keys()) {
        this.label(index);
      }
    }
    if (change.fleet) {
      this.showFleet(change.fleet.map((info, ship) => info ?? /** @type {ShipInfo} */ (this.fleet[ship])));
    }
    this.single("last", change.last ? this.indexOf(change.last) : -1);
    this.single("best", change.best ? this.indexOf(change.best) : -1);
  }

  /**
   * @param {number} index
   * @param {string} look
   * @param {number | null} heat
   */
  paint(index, look, heat) {
    const cell = this.cell(index);
    const hasMark = look !== "water" && look !== "ship";
    cell.dataset.look = look;
    cell.replaceChildren(...(hasMark ? [drawing(`mark-${look}`, "mark")] : []));
    if (heat === null) {
      delete cell.dataset.heat;
    } else {
      cell.dataset.heat = String(heat);
      cell.style.setProperty("--heat", String(heat));
    }
  }

  /** "B7, miss". @param {number} index @param {string} [what] In place of what is really there. */
  label(index, what = this.labels.get(index) ?? this.blank) {
    const label = `${this.nameOf(index)}, ${what}`;
    // Setting it again would make a screen reader say it again.
    if (this.cell(index).getAttribute("aria-label") !== label) {
      this.cell(index).setAttribute("aria-label", label);
    }
    return label;
  }

  /** Gives a class to one cell alone, or with -1 to none. @param {string} className @param {number} index */
  single(className, index) {
    this.grid.querySelector(`.${className}`)?.classList.remove(className);
    this.cells[index]?.classList.add(className);
  }

  /** @param {ShipInfo[]} fleet */
  showFleet(fleet) {
    this.fleet = fleet;
    for (const [ship, hull] of this.hulls) {
      if (!fleet[ship]?.at) {
        hull.remove();
        this.hulls.delete(ship);
      }
    }
    for (const ship of fleet.keys()) {
      this.drawKnown(ship);
    }
    byId(`${this.side}-fleet`).replaceChildren(...fleet.map(stripItem));
  }

  /** Draws a ship where the tab says that it is. @param {number} ship */
  drawKnown(ship) {
    const info = this.fleet[ship];
    if (info?.at) {
      this.drawShip(ship, this.indexOf(info.at), info.dir).classList.toggle("sunk", info.sunk);
    }
  }

  /**
   * @param {number} ship
   * @param {number} index Its top or left cell.
   * @param {Direction} dir
   */
  drawShip(ship, index, dir) {
    const info = /** @type {ShipInfo} */ (this.fleet[ship]);
    const hull = this.hulls.get(ship) ?? drawing(info.class, "ship");
    hull.style.setProperty("--length", String(info.length));
    hull.classList.toggle("upright", dir === "v");
    hull.classList.remove("misfit");
    this.position(hull, index);
    if (!this.hulls.has(ship)) {
      this.hulls.set(ship, hull);
      this.part(".ships").append(hull);
    }
    return hull;
  }

  /** @param {HTMLElement | SVGElement} piece @param {number} index */
  position(piece, index) {
    piece.style.setProperty("--col", String(index % this.size));
    piece.style.setProperty("--row", String(Math.floor(index / this.size)));
  }

  /** @param {number} index */
  moveCursor(index) {
    this.cursorCell().tabIndex = -1;
    this.cursor = index;
    this.cursorCell().tabIndex = 0;
  }
}

/** @param {ShipInfo} info */
function stripItem(info) {
  const item = make("li", info.sunk ? "sunk" : "", drawing(info.class, ""), make("span", "unseen", info.label));
  item.title = info.label;
  item.style.setProperty("--length", String(info.length));
  return item;
}

export const boards = { near: new Board("near"), far: new Board("far") };

/** The grid that the player is using. On a phone, it is the large one. */
export function activeBoard() {
  return byId("game").dataset.large === "far" ? boards.far : boards.near;
}

let activateTimer = 0;

/** @param {BoardSide} side @param {number} [afterMs] */
export function activate(side, afterMs) {
  clearTimeout(activateTimer);
  if (afterMs) {
    activateTimer = setTimeout(activate, afterMs, side);
  } else if (byId("game").dataset.large !== side) {
    byId("game").dataset.large = side;
  }
}
