// The form for a new game's rules. The server put the presets in it, and checks the outcome.

/** @import { RulesForm } from "../channel.js" */
import { showAndAnnounce } from "../shell/announcer.js";
import { byId, closeDialogs, openDialog, phrase, showText } from "../shell/dom.js";
import * as link from "../shell/link.js";

const preset = byId("preset", HTMLSelectElement);
const size = byId("size", HTMLSelectElement);
const touching = byId("touching", HTMLInputElement);
const turn = /** @type {RadioNodeList} */ (byId("rules-form", HTMLFormElement).elements.namedItem("turn"));
const lengths = byId("lengths", HTMLInputElement);
const timeLimit = byId("time-limit", HTMLSelectElement);

const usualPreset = preset.value;
const usualSize = size.value;
/** A preset with no grid of its own needs at least this. */
const ROOMY = 8;

let mustAsk = byId("rules-form").dataset.asksFirst === "true";
/** @type {((rules: RulesForm) => void) | undefined} The game that waits for the answers. */
let waiting;
/** The tab has been asked about the form's rules, and has not answered. */
let isChecking = false;
/** The rules to go back to if the dialog is closed on ones that are wrong. @type {RulesForm} */
let accepted;

/** Starts a game, in Italian after its questions. @param {(rules: RulesForm) => void} start */
export function withRules(start) {
  if (!mustAsk || preset.value === "quick") {
    return start(chosenRules());
  }
  waiting = start;
  openDialog("rules-dialog");
  size.focus();
}

/** @returns {RulesForm} */
function chosenRules() {
  return {
    size: Number(size.value),
    touching: touching.checked,
    turn: turn.value,
    fleet: lengths.value,
    clockMs: Number(timeLimit.value) || null,
  };
}

function applyPreset() {
  const choices = preset.selectedOptions[0]?.dataset;
  if (choices?.fleet && choices.turn) {
    lengths.value = choices.fleet;
    touching.checked = choices.touching === "true";
    turn.value = choices.turn;
    chooseSize(choices.size ?? (Number(size.value) < ROOMY ? usualSize : size.value), choices.sizeLabel);
  }
}

/** The Italian question lacks a preset's small grid, so that is on offer only while it is chosen. */
function chooseSize(/** @type {string} */ wanted, label = "") {
  size.querySelector(".guest")?.remove();
  if (![...size.options].some(({ value }) => value === wanted)) {
    size.add(Object.assign(new Option(label, wanted), { className: "guest" }), 0);
  }
  size.value = wanted;
}

function recognisePreset() {
  const digits = (/** @type {string} */ text = "") => text.match(/\d+/g)?.join();
  const matching = [...preset.options].find(
    ({ dataset }) =>
      digits(dataset.fleet) === digits(lengths.value) &&
      dataset.touching === String(touching.checked) &&
      dataset.turn === turn.value &&
      (dataset.size ?? size.value) === size.value,
  );
  preset.value = matching?.value ?? "";
}

/** The chosen rules in a few words, without their clock. */
export function describeRules() {
  const [name, grid] = [preset, size].map((select) => select.selectedOptions[0]?.text);
  return `${preset.value === usualPreset ? phrase("usualRules") : name}, ${grid}`;
}

function summarise() {
  const parts = [describeRules(), timeLimit.value && timeLimit.selectedOptions[0]?.text];
  byId("rules-summary").textContent = parts.filter(Boolean).join(", ");
  byId("quick").setAttribute("aria-pressed", String(preset.value === "quick"));
}

/** Sends the rules that await a check, if there are any. */
export function checkRulesAgain() {
  if (isChecking) {
    link.send({ type: "check_rules", rules: chosenRules() });
  }
}

/** @param {string} fault Empty if the rules can be played. */
export function settleRules(fault) {
  if (!isChecking) {
    return;
  }
  isChecking = false;
  const isOpen = byId("rules-dialog", HTMLDialogElement).open;
  if (!fault) {
    const start = waiting;
    accepted = chosenRules();
    mustAsk &&= Boolean(start) || !isOpen;
    if (isOpen) {
      closeDialogs();
    }
    start?.(accepted);
  } else if (isOpen) {
    showAndAnnounce("rules-error", fault);
    lengths.focus();
  } else {
    chooseSize(String(accepted.size), preset.querySelector("[data-size]")?.getAttribute("data-size-label") ?? "");
    touching.checked = accepted.touching;
    lengths.value = accepted.fleet;
    recognisePreset();
    summarise();
  }
}

byId("rules-form").addEventListener("change", ({ target }) => {
  if (target === preset) {
    applyPreset();
  } else {
    recognisePreset();
  }
  summarise();
});
byId("quick").addEventListener("click", () => {
  preset.value = preset.value === "quick" ? usualPreset : "quick";
  applyPreset();
  summarise();
  accepted = chosenRules();
});
byId("rules-form").addEventListener("submit", (event) => {
  event.preventDefault();
  showText("rules-error", "");
  isChecking = true;
  checkRulesAgain();
});
byId("rules-dialog").addEventListener("opening", () => showText("rules-error", ""));
byId("rules-dialog").addEventListener("close", () => {
  waiting = undefined;
  // Closing is no promise that they can be played, so the tab is asked all the same.
  isChecking = JSON.stringify(chosenRules()) !== JSON.stringify(accepted);
  checkRulesAgain();
});
applyPreset();
summarise();
accepted = chosenRules();
