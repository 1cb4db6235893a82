// The form for a new game's rules. The server put the presets in it, and checks the outcome.

/** @import { RulesForm } from "../frames.js" */
import { byId, closeDialogs, openDialog } from "../shell/dom.js";

const preset = byId("preset", HTMLSelectElement);
const size = byId("size", HTMLSelectElement);
const touching = byId("touching", HTMLInputElement);
const turn = byId("turn", HTMLSelectElement);
const lengths = byId("lengths", HTMLInputElement);
const timeLimit = byId("time-limit", HTMLSelectElement);

let mustAsk = byId("rules-form").dataset.asksFirst === "true";
/** @type {((rules: RulesForm) => void) | undefined} The game that waits for the answers. */
let waiting;

/** Starts a game, in Italian after its questions. @param {(rules: RulesForm) => void} start */
export function withRules(start) {
  if (!mustAsk) {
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
  }
}

function recognisePreset() {
  const digits = (/** @type {string} */ text = "") => text.match(/\d+/g)?.join();
  const matching = [...preset.options].find(
    ({ dataset }) =>
      digits(dataset.fleet) === digits(lengths.value) &&
      dataset.touching === String(touching.checked) &&
      dataset.turn === turn.value,
  );
  preset.value = matching?.value ?? "";
}

function summarise() {
  const shown = timeLimit.value ? [preset, size, timeLimit] : [preset, size];
  byId("rules-summary").textContent = shown.map((select) => select.selectedOptions[0]?.text).join(", ");
}

byId("rules-form").addEventListener("change", ({ target }) => {
  if (target === preset) {
    applyPreset();
  } else {
    recognisePreset();
  }
  summarise();
});
byId("rules-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const start = waiting;
  mustAsk &&= Boolean(start);
  closeDialogs();
  start?.(chosenRules());
});
byId("rules-dialog").addEventListener("close", () => {
  waiting = undefined;
});
applyPreset();
summarise();
