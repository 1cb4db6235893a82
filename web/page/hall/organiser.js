// What only the organiser can press.

/** @import { HallRequest, HallRow, HallScene } from "../channel.js" */
import { ask, byId, closeDialogs, onPress, openDialog, phrase } from "../shell/dom.js";
import * as link from "../shell/link.js";
import { settings } from "../shell/settings.js";
import { newToken } from "../shell/site.js";

const admit = byId("admit", HTMLInputElement);
const allowChat = byId("allow-chat", HTMLInputElement);
const newName = byId("new-name", HTMLInputElement);

/** Whom the open dialog is about. */
let managed = { number: 0, name: "" };

/** @param {HallRequest} what */
export function request(what) {
  link.send({ type: "hall", what });
}

/** @param {HallScene} scene */
export function showSwitches({ isOpen, hasChat }) {
  admit.checked = isOpen;
  allowChat.checked = hasChat;
}

/** @param {HallRow} player */
export function manage(player) {
  managed = player;
  byId("player-title").textContent = player.name;
  newName.value = player.name;
  openDialog("player-dialog");
}

/** @param {string} question The name of its phrase. @param {HallRequest} what */
function askAboutPlayer(question, what) {
  ask(phrase(question, { other: `\u2068${managed.name}\u2069` }), () => request(what));
}

onPress("#end-tournament", ({ dataset }) => ask(dataset.question ?? "", () => request({ type: "end" })));
onPress("#end-now", ({ dataset }) => ask(dataset.question ?? "", () => request({ type: "end_now" })));
onPress("[data-sheet]", ({ dataset }) =>
  request({ type: "download", sheet: dataset.sheet === "games" ? "games" : "standings" }),
);
onPress("#remove-player", () => askAboutPlayer("questionRemove", { type: "remove", player: managed.number }));
onPress("#reissue", () =>
  askAboutPlayer("questionReissue", { type: "reissue", player: managed.number, token: newToken() }),
);
admit.addEventListener("change", () => request({ type: "admit", yes: admit.checked }));
allowChat.addEventListener("change", () => request({ type: "chat", yes: allowChat.checked }));
byId("rename-form").addEventListener("submit", (event) => {
  event.preventDefault();
  closeDialogs();
  request({ type: "rename", player: managed.number, nick: newName.value });
});
byId("own-name", HTMLInputElement).value = settings.nick;
byId("play-too").addEventListener("submit", (event) => {
  event.preventDefault();
  request({ type: "play_too", nick: byId("own-name", HTMLInputElement).value });
});
