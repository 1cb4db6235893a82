// The dialogs that a first shot can do without: the menu, the settings, the history and the links.
// With them comes what a game of many days needs: notifications, reminders, and carrying games over.

import { history, paragraph } from "../game/talk.js";
import { byId, findAll } from "../shell/dom.js";
import "./reminder.js";

export { offerLink } from "./carrying.js";
export { offerNotifications } from "./notifications.js";
export { inviteIfNew, showEmoji, showTransfer } from "./sharing.js";

byId("log-dialog").addEventListener("opening", () => {
  byId("log").replaceChildren(...history.map(paragraph).reverse());
});
for (const row of findAll(".speech")) {
  row.hidden = !("speechSynthesis" in window);
}
