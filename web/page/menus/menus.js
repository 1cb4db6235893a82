// The dialogs that a first shot can do without: the menu, the settings, the history and the links.

import { history, paragraph } from "../game/talk.js";
import { byId, findAll } from "../shell/dom.js";

export { inviteIfNew, showEmoji, showTransfer } from "./sharing.js";

byId("log-dialog").addEventListener("opening", () => {
  byId("log").replaceChildren(...history.map(paragraph).reverse());
});
for (const row of findAll(".speech")) {
  row.hidden = !("speechSynthesis" in window);
}
