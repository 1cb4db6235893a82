// The dialog that carries a player's games to another browser or another address, by a file or by a link.

import { showAndAnnounce } from "../shell/announcer.js";
import { byId, openDialog, phrase, showText } from "../shell/dom.js";
import { baseUrl } from "../shell/site.js";
import { countAfresh } from "../shell/tally.js";
import * as belongings from "./belongings.js";

const dialog = byId("carry-dialog", HTMLDialogElement);
const addressBox = byId("carry-address", HTMLInputElement);
const madeBox = byId("carry-link", HTMLInputElement);
const pastedBox = byId("carry-pasted", HTMLInputElement);
const picker = byId("carry-picker", HTMLInputElement);

/** A link may come from anybody, so only a press takes it in. @param {string} link */
export function offerLink(link) {
  openDialog("carry-dialog");
  dialog.dataset.task = "arriving";
  pastedBox.value = link;
}

/** @param {() => Promise<string>} task Gives the name of a phrase that says how it went, or an empty one. */
async function attempt(task) {
  showText("carry-news", "");
  showText("carry-error", "");
  try {
    const news = await task();
    showAndAnnounce("carry-news", news && phrase(news));
  } catch (fault) {
    showAndAnnounce("carry-error", phrase(fault instanceof belongings.Mishap ? fault.message : "carryDamaged"));
  }
  byId("carry-outcome").scrollIntoView({ block: "nearest" });
}

/** @param {belongings.Belongings} arrived */
function takeIn(arrived) {
  const { added, leftOut } = belongings.takeIn(arrived);
  if (added > 0) {
    countAfresh();
  }
  dispatchEvent(new Event("carried"));
  if (leftOut > 0) {
    throw new belongings.Mishap("carryNoRoom");
  }
  dialog.dataset.task = "done";
  byId("carry-done").focus();
  return added > 0 ? "carryDone" : "carryNothingNew";
}

/** A server's address, from that or from an invitation to it. @param {string} typed */
function serverIn(typed) {
  const text = typed.trim();
  const scheme = /:\d+(\/|$)/.test(text) ? "http" : "https";
  try {
    const url = new URL(text.includes("://") ? text : `${scheme}://${text}`);
    if (/^https?:$/.test(url.protocol) && !/\s/.test(text)) {
      return url.origin + url.pathname.replace(/(\/[2-9A-Z]{6})?\/*$/, "/");
    }
  } catch {
    // It gets the same answer as any other text that is no address.
  }
  throw new belongings.Mishap("carryBadAddress");
}

/** Unlike `File.text`, this also reads what an editor has saved as UTF-16. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result));
    reader.readAsText(file);
  });
}

function offerLinkInAddress() {
  if (belongings.isCarryingLink(location.hash)) {
    offerLink(location.href);
  }
}

dialog.addEventListener("opening", () => {
  dialog.dataset.task = belongings.hasBelongings() ? "either" : "bringing";
  addressBox.value ||= baseUrl;
  byId("carry-made").hidden = true;
  pastedBox.value = "";
  showText("carry-news", "");
  showText("carry-error", "");
});
dialog.addEventListener("close", () => {
  // It opens the player's seats, and must not stay on show.
  if (!dialog.open && belongings.isCarryingLink(location.hash)) {
    history.replaceState(history.state, "", location.pathname + location.search);
  }
});
byId("carry-save").addEventListener("click", belongings.saveInFile);
byId("carry-make").addEventListener("submit", (event) => {
  event.preventDefault();
  byId("carry-made").hidden = true;
  attempt(async () => {
    madeBox.value = await belongings.linkTo(serverIn(addressBox.value));
    byId("carry-made").hidden = false;
    byId("carry-go").hidden = madeBox.value.startsWith(`${baseUrl}#`);
    madeBox.focus();
    return "";
  });
});
byId("carry-go").addEventListener("click", () => location.assign(madeBox.value));
byId("carry-open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  const [file] = picker.files ?? [];
  // Or the same file could not be chosen again.
  picker.value = "";
  if (file) {
    attempt(async () => takeIn(belongings.unpack(file.size > belongings.MOST_BYTES ? "" : await textOf(file))));
  }
});
byId("carry-paste").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => takeIn(await belongings.unpackLink(pastedBox.value)));
});
byId("carry-make").hidden = !belongings.canUseLinks;
addEventListener("hashchange", offerLinkInAddress);
offerLinkInAddress();
