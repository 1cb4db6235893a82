// The button that sends "Your turn" to an opponent who is away.

import { shown } from "../game/headline.js";
import { byId, find, openDialog } from "../shell/dom.js";

const button = byId("remind");

function showButton() {
  button.hidden = !shown?.reminder;
  button.classList.toggle("primary", shown?.reminder?.isMain ?? false);
  if (button.hidden) {
    byId("reminder-dialog", HTMLDialogElement).close();
  }
}

/** Shares it where the browser can, and otherwise copies it. @param {string} text */
async function send(text) {
  try {
    await navigator.share({ text });
  } catch (fault) {
    // Unless the player has changed their mind, or has pressed twice.
    if (!(fault instanceof DOMException && ["AbortError", "InvalidStateError"].includes(fault.name))) {
      byId("reminder", HTMLTextAreaElement).value = text;
      openDialog("reminder-dialog");
      find("#reminder-dialog .copy").click();
    }
  }
}

byId("trigger").before(button);
button.addEventListener("click", () => send(shown?.reminder?.text ?? ""));
addEventListener("headline", showButton);
showButton();
