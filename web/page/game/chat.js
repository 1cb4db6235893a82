// The chat: typed lines, reactions, and what is unread.

/** @import { Bubble, Frame } from "../channel.js" */
import { byId, find, findAll, make, onPress, phrase, showText, verbatim } from "../shell/dom.js";
import { heldSeat, saveHeldSeat } from "../shell/seats.js";
import { move, waitingMoves } from "./moves.js";

const REACTION_MS = 2_500;

/** @type {Bubble[]} */
let chat = [];
/** Where the latest line was typed. */
let chatBox = byId("chat-text", HTMLInputElement);

export function prepareChat() {
  for (const form of findAll(".chat-form")) {
    const box = find("input", HTMLInputElement, form);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      showText("chat-error", "");
      if (box.value.trim()) {
        chatBox = box;
        say(box.value);
        box.value = "";
      }
    });
  }
  onPress("[data-reacts]", (button) => say(button.textContent));
  byId("chat-dialog").addEventListener("opening", () => {
    noteUnread(true);
    showText("chat-error", "");
    // Where a keyboard would slide over the reactions, it waits to be asked for.
    byId("chat-text").toggleAttribute("autofocus", matchMedia("(hover: hover)").matches);
  });
}

/** @param {string} text */
function say(text) {
  move({ type: "say", text });
  showChat();
}

export function forgetChat() {
  chat = [];
  showChat();
}

/** @param {Frame} frame */
export function settleChat(frame) {
  const latest = frame.chat?.at(-1);
  const isNew = latest && !frame.entered && latest.number > (chat.at(-1)?.number ?? 0);
  chat = frame.chat ?? chat;
  if (isNew && findAll("[data-reacts]").some((button) => button.textContent === latest.text)) {
    showReaction(latest);
  }
  if (frame.unsaid) {
    chatBox.value = [chatBox.value, ...frame.unsaid].join(" ").trim();
  }
  if (frame.chat || frame.entered || (frame.settled && byId("bubbles").querySelector(".waiting"))) {
    showChat();
  }
}

/** It pops out beside its sender's face, so there is nothing left to read. @param {Bubble} line */
function showReaction({ text, isMine, number }) {
  const pop = byId(isMine ? "near-plate" : "far-plate").appendChild(make("i", "reaction", text));
  pop.setAttribute("aria-hidden", "true");
  setTimeout(() => pop.remove(), REACTION_MS);
  if (!byId("open-chat").classList.contains("unread")) {
    saveHeldSeat({ chatRead: number });
  }
}

/** A line that has yet to arrive is shown as waiting. */
function showChat() {
  const bubble = (/** @type {Bubble} */ { name, text, isMine }) =>
    make("p", isMine ? "bubble mine" : "bubble", make("b", "", verbatim(name)), " ", make("bdi", "", text));
  const waiting = waitingMoves("say").map(({ text }) =>
    make("p", "bubble mine waiting", make("b", "", phrase("sending")), " ", make("bdi", "", String(text))),
  );
  byId("bubbles").replaceChildren(make("div", "", ...chat.map(bubble), ...waiting));
  noteUnread(byId("chat-dialog", HTMLDialogElement).open);
}

/** @param {boolean} isReading */
function noteUnread(isReading) {
  const last = chat.at(-1);
  if (last && isReading) {
    saveHeldSeat({ chatRead: last.number });
  }
  byId("open-chat").classList.toggle("unread", last?.isMine === false && last.number !== heldSeat()?.chatRead);
}
