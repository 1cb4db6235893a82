// Offers notifications, turns them on and off, and keeps the server told where each seat's should go.

/** @import { Frame } from "../channel.js" */
import { visit } from "../game/game.js";
import { isOffered } from "../game/headline.js";
import { tell } from "../game/talk.js";
import { announce, showAndAnnounce } from "../shell/announcer.js";
import { byId, phrase, showText } from "../shell/dom.js";
import * as link from "../shell/link.js";
import { heldSeat, isOlder, savedSeat, savedSeats, saveHeldSeat, saveSeat, storedParts } from "../shell/seats.js";
import { read, remove, write } from "../shell/storage.js";
import * as push from "./push.js";

/** Between two seats, which keeps within a server's limit on messages. */
const PAUSE_MS = 50;

/** After this, a request counts as lost with its link. */
const ANSWER_MS = 5_000;

const offer = byId("notify-offer");
const toggle = byId("notify", HTMLInputElement);

/** What every seat should have. It is null while they are off, and undefined until that is known. */
let /** @type {Awaited<ReturnType<typeof push.subscription>> | null | undefined} */ wanted;
/** The request that awaits its answer. */
let asked = { name: "", at: -ANSWER_MS };
let retryTimer = 0;
/** Counts the player's choices, so that a slow one cannot overtake the next. */
let choices = 0;
/** They are told that notifications are on only once the server has every seat's. */
let owesConfirmation = false;

/** The offer outlasts a lost link, but not a visit. @type {unknown} */
let offeredIn;

/** @returns {boolean | undefined} Undefined until the player has chosen. */
function isOn() {
  return read("notifications")?.isOn;
}

/** For a game that has gone quiet. A player who has answered once is not asked again. */
export async function offerNotifications() {
  const ability = await push.canBeNotified();
  const isWaiting = heldSeat() && isOffered("wait");
  if (isWaiting && offer.hidden && ability !== "no" && isOn() === undefined && !push.isBlocked()) {
    byId("notify-yes").hidden = ability !== "yes";
    byId("notify-question").textContent = phrase(ability === "yes" ? "notifyQuestion" : "notifyInstall");
    offer.hidden = false;
    offeredIn = visit;
    announce(byId("notify-question").textContent);
  }
}

function withdrawOffer() {
  if (offer.contains(document.activeElement)) {
    byId("game").focus({ preventScroll: true });
  }
  offer.hidden = true;
}

async function turnOn() {
  const choice = ++choices;
  withdrawOffer();
  const isAllowed = await push.askPermission().catch(() => false);
  const subscription = isAllowed && (await push.subscription().catch(() => undefined));
  if (choice !== choices) {
    return;
  }
  if (!subscription) {
    return turnOff(isAllowed ? "notifyFailed" : "notifyBlocked");
  }
  wanted = subscription;
  write("notifications", { isOn: true });
  toggle.checked = true;
  owesConfirmation = true;
  noteArrival();
}

/** @param {string} [why] The name of a phrase, if that was not the player's wish. */
function turnOff(why) {
  choices++;
  withdrawOffer();
  write("notifications", { isOn: false });
  toggle.checked = false;
  wanted = null;
  owesConfirmation = false;
  showText("notify-note", "");
  if (why) {
    say(why);
  }
  tellServer();
  push.unsubscribe();
}

/** @param {string} name Of a phrase. */
function say(name) {
  if (byId("settings-dialog", HTMLDialogElement).open) {
    showAndAnnounce("notify-note", phrase(name));
  } else {
    tell({ text: phrase(name), tone: "plain" });
  }
}

/** Sends the first seat whose subscription is not the one that is wanted. Its answer brings on the next. */
function tellServer() {
  if (wanted === undefined) {
    return;
  }
  const name = wanted ? `${wanted.language} ${wanted.endpoint}` : "";
  const followed = savedSeats().filter((seat) => !seat.closed || !isOlder(seat, seat.inquireForMs));
  const seat = followed.find(({ notifiedAt = "" }) => notifiedAt !== name);
  clearTimeout(retryTimer);
  if (!seat) {
    return confirmIfOwed();
  }
  retryTimer = setTimeout(tellServer, ANSWER_MS);
  const { code, token, nick, device, notifiedAt } = seat;
  const request = { key: { code, token, nick, device }, stored: storedParts(seat), subscription: wanted };
  // A seat that was carried elsewhere may have that browser's subscription by now.
  const endpoint = notifiedAt?.split(" ")[1] ?? null;
  if (performance.now() - asked.at >= ANSWER_MS && link.send({ type: "subscribe", ...request, endpoint })) {
    asked = { name, at: performance.now() };
  }
}

function confirmIfOwed() {
  if (owesConfirmation) {
    owesConfirmation = false;
    say("notifyOn");
  }
}

/** @param {NonNullable<Frame["subscribed"]>} answer */
function noteAnswer(answer) {
  if (answer === "later") {
    return;
  }
  asked.at = -ANSWER_MS;
  if (answer === "refused") {
    turnOff("notifyFailed");
    // Nothing can be stored for this browser, so nothing is left to remove.
    wanted = undefined;
  } else if (savedSeat(answer.done)) {
    saveSeat(answer.done, { notifiedAt: asked.name });
    setTimeout(tellServer, PAUSE_MS);
  }
}

/** The server may have lost this seat's subscription, and must know that this connection says what is seen. */
function noteArrival() {
  if (wanted && heldSeat()) {
    saveHeldSeat({ notifiedAt: "unknown" });
    asked.at = -ANSWER_MS;
    link.send({ type: "seen" });
    noteLook();
  }
  tellServer();
}

function noteLook() {
  const seat = heldSeat();
  if (wanted && seat && !document.hidden) {
    link.send({ type: "seen" });
    push.dismiss(seat.code).catch(() => {});
  }
}

/** Takes up the player's choice, as this tab or another has stored it. */
async function resume() {
  const choice = choices;
  // The browser has taken its permission back, so the player may be asked again.
  if (isOn() && !push.isAllowed()) {
    remove("notifications");
  }
  const canBe = isOn() && (await push.canBeNotified()) === "yes";
  const subscription = canBe ? await push.subscription().catch(() => undefined) : undefined;
  if (choice === choices) {
    wanted = isOn() ? subscription : null;
  }
  noteArrival();
}

byId("panel").before(offer);
byId("notify-yes").addEventListener("click", turnOn);
byId("notify-no").addEventListener("click", () => turnOff());
toggle.addEventListener("change", () => (toggle.checked ? turnOn() : turnOff()));
byId("settings-dialog").addEventListener("opening", async () => {
  toggle.checked = isOn() === true;
  showText("notify-note", "");
  const ability = await push.canBeNotified();
  // With the server out of reach, they can still be turned off.
  byId("notify-setting").hidden = ability !== "yes" && !isOn();
  showText("notify-note", ability === "if installed" ? phrase("notifyInstall") : "");
});
addEventListener("frame", (event) => {
  const { subscribed, entered, row } = /** @type {CustomEvent<Frame>} */ (event).detail;
  if (subscribed) {
    noteAnswer(subscribed);
  } else if (entered) {
    // Once the game has taken the frame in.
    queueMicrotask(wanted === undefined ? resume : noteArrival);
  } else if (row) {
    tellServer();
  }
});
addEventListener("headline", () => {
  if (!isOffered("wait") || visit !== offeredIn) {
    withdrawOffer();
  }
  if (wanted) {
    noteLook();
  }
});
addEventListener("storage", ({ key }) => key?.endsWith(":notifications") && resume());
document.addEventListener("visibilitychange", noteLook);
resume();
