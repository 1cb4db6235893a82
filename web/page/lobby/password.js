// Asks for the password that a server may want for a new game.

/** @import { PasswordOffer } from "../frames.js" */
import { announce } from "../shell/announcer.js";
import { byId, openDialog } from "../shell/dom.js";

const dialog = byId("password-dialog", HTMLDialogElement);
const box = byId("password", HTMLInputElement);
const reason = byId("password-reason");

/** @type {((offer: PasswordOffer) => void) | undefined} The game that waits for the answer. */
let waiting;

/**
 * The dialog stays open while the password is tried, so that a wrong one does not move the focus.
 * @param {string} why
 * @param {(offer: PasswordOffer) => void} start
 */
export function askForPassword(why, start) {
  waiting = start;
  reason.textContent = why;
  reason.classList.toggle("error", dialog.open);
  box.value = "";
  if (dialog.open) {
    box.focus();
    announce(why);
  } else {
    openDialog("password-dialog");
  }
}

byId("password-form").addEventListener("submit", (event) => {
  event.preventDefault();
  waiting?.({ typed: box.value });
});
dialog.addEventListener("close", () => {
  box.value = "";
});
