// The browser's side of notifications: its worker, and its subscription at its own push service.

import { baseUrl, language } from "../shell/site.js";

/** Undefined over plain http, and wherever else the browser refuses a worker. */
const registered = register().catch(() => undefined);

let serverKey = "";
/** @type {Promise<unknown> | undefined} */
let ending;

async function register() {
  const url = `${baseUrl}worker.js?lang=${language}`;
  // The page's policy takes no plain string for a script's address.
  const policy = Object(window).trustedTypes?.createPolicy("worker", { createScriptURL: () => url });
  await navigator.serviceWorker.register(policy?.createScriptURL(url) ?? url);
  navigator.serviceWorker.onmessage = ({ ports }) => ports[0]?.postMessage(location.origin + location.pathname);
  return navigator.serviceWorker.ready;
}

/**
 * Whether this browser can be notified by this server. An iPhone can only once the page is on its home screen.
 * @returns {Promise<"yes" | "no" | "if installed">}
 */
export async function canBeNotified() {
  const registration = await registered;
  if (registration) {
    serverKey ||= await fetch(`${baseUrl}push-key`).then(
      (answer) => (answer.ok ? answer.text() : ""),
      () => "",
    );
  }
  if (serverKey && registration?.pushManager) {
    return "yes";
  }
  return serverKey && Object(navigator).standalone === false ? "if installed" : "no";
}

export function isBlocked() {
  return window.Notification?.permission === "denied";
}

export function isAllowed() {
  return window.Notification?.permission === "granted";
}

/** Safari asks only from inside a press, so nothing may be awaited before this. */
export async function askPermission() {
  return (await Notification.requestPermission()) === "granted";
}

/** It makes a new one if the browser has dropped the last, or the server has another key now. */
export async function subscription() {
  const { pushManager } = /** @type {ServiceWorkerRegistration} */ (await registered);
  // Or this could be given the very subscription that is being ended.
  await ending;
  const subscribe = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: serverKey });
  const current = await subscribe().catch(async (fault) => {
    if (fault.name !== "InvalidStateError") {
      throw fault;
    }
    await unsubscribe();
    return subscribe();
  });
  return { ...current.toJSON(), language, site: location.origin };
}

/** It never fails: a subscription that is left over gets no message. */
export function unsubscribe() {
  const end = async () => (await (await registered)?.pushManager?.getSubscription())?.unsubscribe();
  ending = end().catch(() => {});
  return ending;
}

/** Takes away a game's notification. @param {string} code */
export async function dismiss(code) {
  const shown = await (await registered)?.getNotifications({ tag: code });
  for (const notification of shown ?? []) {
    notification.close();
  }
}
