// The service worker. It shows notifications, and a sentence when the game cannot be reached. It caches nothing.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** The server's address, with a final slash. */
const baseUrl = worker.registration.scope;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") {
    event.respondWith(pageOrSentence(event.request));
  }
});

/** A tunnel or a proxy answers with an error of its own while the server is off. @param {Request} request */
async function pageOrSentence(request) {
  const page = await fetch(request).catch(() => undefined);
  if (page && page.status < 500) {
    return page;
  }
  // Its script tells from this where the server's path ends.
  const isHome = new URL(request.url).pathname === new URL(baseUrl).pathname;
  const sentence = isHome ? OFFLINE_PAGE : OFFLINE_PAGE.replace('data-code=""', 'data-code="some"');
  return new Response(sentence, { headers: { "content-type": "text/html; charset=utf-8" } });
}

worker.addEventListener("push", (event) => {
  const { code, title, text, language } = event.data?.json() ?? {};
  // By its tag, a game's notification takes the place of its last one.
  const looks = { icon: "icon-192.png", badge: "badge.png", lang: language, tag: code, renotify: true };
  event.waitUntil(worker.registration.showNotification(title, { body: text, ...looks }));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(baseUrl + event.notification.tag));
});

/** @param {string} url */
async function openGame(url) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const answers = await Promise.all(windows.map(addressOf));
  const open = windows[answers.indexOf(url)];
  await (open ? open.focus() : worker.clients.openWindow(url));
}

/** A page that is asleep does not answer, and is passed over. */
const ANSWER_MS = 300;

/**
 * A client's own `url` is the one that it was loaded at, and the page goes from game to game without loading.
 * @param {WindowClient} client
 * @returns {Promise<string>}
 */
function addressOf(client) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, ANSWER_MS, "");
    client.postMessage("where", [port2]);
  });
}
