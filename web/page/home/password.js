// Asks for the password that a server may want for a new game.

/** @import { PasswordOffer } from "../channel.js" */
import { showAndAnnounce } from "../shell/announcer.js";
import { byId, openDialog, showText } from "../shell/dom.js";
import { read } from "../shell/storage.js";

const dialog = byId("password-dialog", HTMLDialogElement);
const box = byId("password", HTMLInputElement);

/** @type {((offer: PasswordOffer) => void) | undefined} The game that waits for the answer. */
let waiting;

/** @returns {PasswordOffer} What last started a game on this server. */
export function savedPassword() {
  const text = read("password")?.text;
  return typeof text === "string" ? { remembered: text } : "nothing";
}

/**
 * The dialog stays open while the password is tried, so that a wrong one does not move the focus.
 * @param {string} why
 * @param {(offer: PasswordOffer) => void} start
 */
export function askForPassword(why, start) {
  waiting = start;
  box.value = "";
  if (dialog.open) {
    box.focus();
    showAndAnnounce("password-error", why);
  } else {
    showText("password-reason", why);
    showText("password-error", "");
    openDialog("password-dialog");
  }
}

byId("password-form").addEventListener("submit", (event) => {
  event.preventDefault();
  // So that the same complaint is announced again.
  showText("password-error", "");
  waiting?.({ typed: box.value });
});
dialog.addEventListener("close", () => {
  box.value = "";
});
