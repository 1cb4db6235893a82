// What a player passes on: the invitation, the link that moves their seat, and a game's result.

/** @import { SharedLink } from "../channel.js" */
import { visit } from "../game/game.js";
import { isOffered } from "../game/headline.js";
import { announce } from "../shell/announcer.js";
import { byId, closeDialogs, find, findAll, openDialog, phrase } from "../shell/dom.js";
import * as link from "../shell/link.js";

/** The light border that a QR code needs, in its own squares. */
const QUIET_ZONE = 3;
const SQUARE_PX = 12;
const COPIED_MS = 2_500;

const invitation = byId("invitation");

function fillInvitation() {
  const entered = visit?.entered;
  if (entered?.invitation) {
    fill(invitation, entered.invitation);
    byId("invitation-code").textContent = entered.code;
    byId("invitation-code").setAttribute("aria-label", entered.spelled);
  }
}

/** Opens the invitation over a game that still needs one, unless there is room for it beside the grid. */
export function inviteIfNew() {
  fillInvitation();
  const isInSight = invitation.getClientRects().length > 0;
  if (isOffered("invite") && isOffered("ready") && !isInSight) {
    openDialog("invitation-dialog");
  }
}

/** @param {SharedLink} shared */
export function showTransfer(shared) {
  fill(byId("transfer"), shared);
  openDialog("transfer-dialog");
}

/**
 * @param {HTMLElement} card
 * @param {SharedLink} shared
 */
export function fill(card, { link: address, qr, reach, isOnlyHere }) {
  drawCode(find(".qr", HTMLCanvasElement, card), qr);
  find(".link", HTMLInputElement, card).value = address;
  find(".reach", HTMLElement, card).textContent = reach;
  find(".reach", HTMLElement, card).hidden = isOnlyHere;
  find(".only-here", HTMLElement, card).hidden = !isOnlyHere;
}

/**
 * A browser that forces dark colours repaints an SVG, and leaves a canvas alone.
 * @param {HTMLCanvasElement} canvas
 * @param {SharedLink["qr"]} rows
 */
export function drawCode(canvas, rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  Object.assign(canvas, { width: side * SQUARE_PX, height: side * SQUARE_PX });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(SQUARE_PX, SQUARE_PX);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = "#06182b";
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < rows.length; x++) {
      const digit = Number.parseInt(row.charAt(x >> 2), 16);
      if (digit & (1 << (x % 4))) {
        pen.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
      }
    }
  }
}

/** Over plain http there is no clipboard API, but copying a selection still works. @param {HTMLInputElement} box */
async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    box.select();
    return document.execCommand("copy");
  }
}

/** @param {string} text */
export function showEmoji(text) {
  const box = byId("emoji", HTMLTextAreaElement);
  box.value = text;
  openDialog("emoji-dialog");
  box.style.height = "0";
  box.style.height = `${box.scrollHeight + 4}px`;
}

/** Makes its buttons work. @param {HTMLElement} card */
export function prepareCard(card) {
  const box = find(".link", HTMLInputElement, card);
  const caption = find(".copy span", HTMLElement, card);
  const usual = caption.textContent;
  box.addEventListener("focus", () => box.select());
  find(".copy", HTMLElement, card).addEventListener("click", async () => {
    caption.textContent = phrase((await copy(box)) ? "copied" : "copyByHand");
    announce(caption.textContent);
    setTimeout(() => caption.replaceChildren(usual ?? ""), COPIED_MS);
  });
  const share = find(".share", HTMLElement, card);
  share.hidden = !("share" in navigator);
  // It is rejected when the player changes their mind, which needs no answer.
  share.addEventListener("click", () => {
    const shared = "asText" in box.dataset ? { text: box.value } : { title: phrase("shareText"), url: box.value };
    navigator.share(shared).catch(() => {});
  });
}

findAll("#menus .sharing").forEach(prepareCard);

// The one invitation stands beside the grid on a wide screen, and is borrowed by its dialog.
const dialog = byId("invitation-dialog");
const putBack = () => byId("invitation-slot").append(invitation);
dialog.addEventListener("opening", () => {
  fillInvitation();
  find(".top", HTMLElement, dialog).after(invitation);
});
dialog.addEventListener("close", putBack);
putBack();
byId("open-transfer").addEventListener("click", () => {
  closeDialogs();
  link.send({ type: "transfer" });
});
