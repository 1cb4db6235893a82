// Small helpers for the document. Text only ever enters it as text.

const FOCUS_WAIT_MS = 200;

/** A second tap within this time was meant for the button that took the first. */
const DOUBLE_TAP_MS = 450;

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_type] What kind of element it is, for the type checker.
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, _type, root = document) {
  return /** @type {T} */ (root.querySelector(selector));
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 */
export function byId(id, type) {
  return find(`#${id}`, type);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_type]
 * @returns {T[]}
 */
export function findAll(selector, _type) {
  return /** @type {T[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Shows a text, or hides the element if it is empty.
 * @param {string} id
 * @param {string} text
 */
export function showText(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

/**
 * A sentence that the server put in the page, with its `{blanks}` filled.
 * @param {string} name
 * @param {Record<string, string>} [values]
 */
export function phrase(name, values = {}) {
  const template = findAll(".phrases").find(({ dataset }) => name in dataset)?.dataset[name] ?? name;
  return template.replace(/\{(\w+)\}/g, (_, blank) => values[blank] ?? "");
}

/** A code, a cell or a name, which a browser must neither translate nor let reorder its line. @param {string} text */
export function verbatim(text) {
  return Object.assign(make("bdi", "", text), { translate: false });
}

/**
 * Listens for presses of whatever matches, even if it comes with a part that is loaded later.
 * @param {string} selector
 * @param {(button: HTMLElement) => void} action
 */
export function onPress(selector, action) {
  addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest(selector);
    if (button instanceof HTMLElement) {
      action(button);
    }
  });
}

/**
 * Brings a screen to the front. If the focus was on the last one, it goes to `heir`.
 * @param {"home" | "door" | "game" | "hall"} screen
 * @param {() => HTMLElement} heir
 */
export function showScreen(screen, heir) {
  const hadFocus = document.activeElement !== document.body;
  const isNew = document.body.dataset.screen !== screen;
  document.body.dataset.screen = screen;
  if (isNew) {
    closeDialogs();
    scrollTo(0, 0);
  }
  if (isNew && hadFocus) {
    handFocusTo(heir);
  }
}

/**
 * Moves the focus off something that has just gone, unless the player moves it first.
 *
 * It waits a moment: Orca says nothing of a new focus that comes with the old one's removal, and
 * then stays in browse mode, where it keeps the arrows and letters for itself.
 * @param {() => HTMLElement} heir
 * @param {number} [waitMs]
 */
export function handFocusTo(heir, waitMs = FOCUS_WAIT_MS) {
  const last = document.activeElement;
  setTimeout(() => {
    if (document.activeElement === last || document.activeElement === document.body) {
      heir().focus({ preventScroll: true });
    }
  }, waitMs);
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  const dialog = byId(id, HTMLDialogElement);
  dialog.dispatchEvent(new Event("opening"));
  if (!dialog.querySelector(".live")) {
    // Behind an open dialog, the page's own live region is not read.
    dialog.appendChild(make("div", "unseen live")).setAttribute("aria-live", "polite");
    dialog.tabIndex = -1;
    dialog.addEventListener("mousedown", (event) => closeIfOutside(dialog, event));
  }
  // A live region that comes back into reach is read out whole, as if it were all news.
  for (const region of findAll("[aria-live]")) {
    region.replaceChildren();
  }
  dialog.showModal();
  // Orca says nothing of a dialog whose first button has taken the focus by default.
  if (!dialog.querySelector("[autofocus]")) {
    dialog.focus();
  }
}

/** @param {string} question @param {() => void} onYes */
export function ask(question, onYes) {
  byId("question").textContent = question;
  byId("yes").onclick = () => {
    closeDialogs();
    onYes();
  };
  openDialog("question-dialog");
}

/** A button with `data-once` makes way for another, which a second tap or a held key must not press. */
export function guardButtons() {
  let timer = 0;
  onPress("[data-once]", () => {
    document.body.classList.add("settling");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
  });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement) {
      event.preventDefault();
    }
  });
}

export function closeDialogs() {
  for (const dialog of findAll("dialog[open]", HTMLDialogElement)) {
    dialog.close();
  }
}

/** @param {() => Promise<unknown>} loadMenus Brings the dialogs that the page starts without. */
export function prepareDialogs(loadMenus) {
  onPress("[data-opens]", async ({ dataset: { opens = "" } }) => {
    if (!byId(opens) || byId(opens).closest("#menus")) {
      await loadMenus();
    }
    openDialog(opens);
  });
  onPress("[data-closes]", closeDialogs);
}

/**
 * @param {HTMLElement} dialog
 * @param {MouseEvent} press
 */
function closeIfOutside(dialog, { target, clientX: x, clientY: y }) {
  const box = dialog.getBoundingClientRect();
  const isInside = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  if (target === dialog && !isInside) {
    closeDialogs();
  }
}
