// The installed page, its real worker, and a game that waits for a friend.

import assert from "node:assert/strict";
import { battle, begin, codeOf, hit, miss, SHORT } from "./support/games.js";
import { PushService } from "./support/push-service.js";
import { scenario } from "./support/scenario.js";
import { phoneAt, recipeFlags, Tunnel } from "./support/tunnel.js";
import { eventually, until } from "./support/waiting.js";

/** Runs in the page. Chromium would ask Google for a subscription, so this gives it the stand-in's. */
function subscribeWith(json) {
  const subscription = {
    toJSON: () => json,
    unsubscribe: async () => localStorage.removeItem("subscribed"),
  };
  PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscribed = applicationServerKey;
    return subscription;
  };
}

/** Ada has a mailbox, and it is her turn against Bob. */
async function gameOnHttps(stage, { flags = [], permissions = ["notifications"] } = {}) {
  const service = await PushService.start(stage);
  const server = await service.server([...recipeFlags(), "--push-after=2s", ...flags]);
  const tunnel = await Tunnel.open(stage, server);
  const mailbox = service.mailbox();
  const ada = await stage.player("Ada", phoneAt("203.0.113.7", { permissions }));
  await ada.page.context().addInitScript(subscribeWith, mailbox.subscription);
  const bob = await stage.player("Bob", phoneAt("198.51.100.9"));
  const link = await ada.invite(tunnel.url, SHORT);
  await bob.join(link);
  await begin(ada, bob);
  return { ada, bob, link, mailbox, tunnel };
}

const storedSeat = ({ page }) =>
  page.evaluate(() => JSON.parse(Object.entries(localStorage).find(([key]) => key.includes(":seat:"))[1]));

const isSubscribed = async (player) => (await storedSeat(player)).notifiedAt?.includes("https:");

/** Runs in the worker. It counts a notification once the browser has put it up. */
function countShowings() {
  self.showings = 0;
  registration.showNotification = async (...details) => {
    await ServiceWorkerRegistration.prototype.showNotification.apply(registration, details);
    self.showings += 1;
  };
}

/**
 * Hands a message to the worker as the push service would, and gives the worker once it is shown.
 * Nothing may list the notifications before that: Chromium then erases one that is stored and not yet up.
 */
async function deliver({ page }, origin, data) {
  const [worker] = page.context().serviceWorkers();
  await worker.evaluate(countShowings);
  const devtools = await page.context().newCDPSession(page);
  const registered = new Promise((resolve) => devtools.on("ServiceWorker.workerRegistrationUpdated", resolve));
  await devtools.send("ServiceWorker.enable");
  const [{ registrationId }] = (await registered).registrations;
  await devtools.send("ServiceWorker.deliverPushMessage", { origin, registrationId, data });
  await until("the notification", () => worker.evaluate(() => self.showings === 1));
  return worker;
}

const shownBy = (worker) =>
  worker.evaluate(async () => (await registration.getNotifications()).map(({ title, body }) => `${title}: ${body}`));

/** Runs in the worker. No test can tap a real notification, and only a real tap may open a window. */
async function tap() {
  const [notification] = await registration.getNotifications();
  return new Promise((resolve) => {
    clients.openWindow = (url) => resolve(`opens ${url}`);
    WindowClient.prototype.focus = () => resolve("goes to its tab");
    const event = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(event, { waitUntil: () => {} }));
  });
}

scenario("notifications are offered once a game is quiet, reach the worker, and can be turned off", async (stage) => {
  const { ada, bob, link, mailbox, tunnel } = await gameOnHttps(stage);
  await bob.press("#leave");
  await ada.sees("[data-state=away]");
  await ada.seesNo("#notify-offer");
  await ada.fire((await ada.cells("far", "water")).find((cell) => !bob.fleet.includes(cell)));
  await ada.hears(/Would you like a notification/);
  await ada.press("#notify-yes");
  await ada.reads("#said", "Notifications are on.");
  await until("the subscription", () => isSubscribed(ada));

  await ada.press("#leave");
  await bob.open(link);
  await hit(bob, ada.fleet, 1);
  await bob.fire((await bob.cells("far", "water")).find((cell) => !ada.fleet.includes(cell)));
  const { data, publicKey, claims } = await mailbox.next();
  assert.equal(publicKey, await ada.page.evaluate(() => localStorage.subscribed));
  assert.equal(`${claims.sub}/`, tunnel.url);
  const worker = await deliver(ada, claims.sub, data);
  await eventually(async () => assert.deepEqual(await shownBy(worker), ["Against Bob: Your turn."]));
  assert.equal(await worker.evaluate(tap), `opens ${link}`);
  await until("the tap to close it", async () => (await shownBy(worker)).length === 0);
  await deliver(ada, claims.sub, data);
  await until("another", async () => (await shownBy(worker)).length === 1);

  // Opening the game takes its notification away, and a player who is looking gets none.
  await ada.press("#games-list button");
  await until("none", async () => (await shownBy(worker)).length === 0);
  await miss(ada, bob);
  await miss(bob, ada);
  await miss(ada, bob);
  await ada.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
  await bob.fromMenu("#resign", "#yes");
  const ended = await mailbox.next();
  assert.equal(ended.message.text, "You win!");
  await deliver(ada, claims.sub, ended.data);
  await until("the ending", async () => (await shownBy(worker)).length === 1);
  assert.equal(await worker.evaluate(tap), "goes to its tab");

  await ada.fromMenu("[data-opens=settings-dialog]");
  await ada.page.uncheck("#notify");
  await until("the end of it", async () => (await storedSeat(ada)).notifiedAt === "");
  assert.equal(await ada.page.evaluate(() => localStorage.subscribed), undefined);
  assert.equal(mailbox.received.length, 2);
});

scenario("they are not offered on arrival, nor again after a no, and a refusal is explained", async (stage) => {
  const { ada, bob, tunnel } = await gameOnHttps(stage);
  await miss(ada, bob);
  await bob.press("#leave");
  await ada.page.clock.install();
  const arrive = async () => {
    await ada.page.reload();
    await ada.sees("#remind");
    await ada.fromMenu("[data-opens=settings-dialog]");
    await ada.sees("#notify");
    await ada.keys("Escape");
  };
  // In steps, or the page would miss the answers to its pings.
  const wait = async (seconds) => {
    for (let second = 0; second < seconds; second++) {
      await ada.page.clock.runFor(1_000);
    }
  };
  await arrive();
  await wait(4);
  await ada.seesNo("#notify-offer");
  await wait(16);
  await ada.press("#notify-no");
  await arrive();
  await wait(21);
  await ada.seesNo("#notify-offer");

  await ada.page.evaluate(() => Object.assign(Notification, { requestPermission: async () => "denied" }) && 0);
  await ada.fromMenu("[data-opens=settings-dialog]", "#notify");
  await ada.reads("#notify-note", "has not allowed");
  assert.equal(await ada.page.isChecked("#notify"), false);

  // They are said to be on only once the server knows, and a quick change of mind holds.
  await ada.page.evaluate(() => Object.assign(Notification, { requestPermission: async () => "granted" }) && 0);
  await ada.page.$eval("#notify", (box) => [box.click(), box.click()]);
  stage.expectOutage();
  stage.tolerate(/status of 502/);
  await tunnel.server.kill();
  assert.equal(await ada.page.isChecked("#notify"), false);
  await ada.press("#notify");
  await until("the choice", () => ada.page.evaluate(() => localStorage["battleship:/:notifications"].includes("true")));
  await ada.seesNo("#notify-note");
  await tunnel.server.start();
  await ada.reads("#notify-note", "Notifications are on.");
  assert.ok(await isSubscribed(ada));
});

scenario("the page can be installed under a prefix, and opens to a sentence with no server", async (stage) => {
  const server = await stage.server([...recipeFlags(), "--no-push"]);
  const tunnel = await Tunnel.open(stage, server);
  const ada = await stage.player("Ada", phoneAt("203.0.113.7", { locale: "fr" }));
  // Chromium installs nothing from behind a test's certificate.
  const direct = `http://127.0.0.1:${server.port}/sea/`;
  await ada.open(direct);
  const devtools = await ada.page.context().newCDPSession(ada.page);
  const { errors, manifest } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.scope], [[], direct, direct]);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // A test's browser has no profile to install it in.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  const sides = await ada.page.evaluate(async () => {
    const { icons } = await (await fetch(document.querySelector("[rel=manifest]").href)).json();
    const urls = [...icons.map(({ src }) => src), document.querySelector("[rel=apple-touch-icon]").href];
    const sideOf = async (url) => (await createImageBitmap(await (await fetch(url)).blob())).width;
    return Promise.all(urls.map(sideOf));
  });
  assert.deepEqual(sides, [192, 512, 512, 180]);

  const base = `${tunnel.url}sea/`;
  await ada.open(base);
  await ada.page.evaluate(() => navigator.serviceWorker.ready);
  await ada.press("[data-opens=settings-dialog]");
  await ada.sees("#settings");
  await ada.seesNo("#notify");

  stage.expectOutage();
  // Chromium caches nothing from behind a test's certificate.
  stage.tolerate(/status of 502.*rescue/);
  await server.kill();
  await ada.page.goto(base);
  await ada.reads("main", "Le jeu est injoignable");
  await server.start();
  await ada.press("button");
  await ada.sees("#play-friend:enabled");
  tunnel.close();
  await ada.page.goto(`${base}K7MQ2X`);
  await ada.reads("main", "Le jeu est injoignable");
});

scenario("a player whose opponent is away copies or shares a reminder, and claims only in the menu", async (stage) => {
  const { url } = await stage.server(["--claim-after=1s"]);
  const { ada, bob, link } = await battle(stage, url);
  await miss(ada, bob);
  await ada.seesNo("#remind");
  await bob.press("#leave");
  await ada.hears(/Send a reminder, or claim the win in the menu\./);
  await ada.reads("#game .primary", /^Send a reminder$/);
  await ada.press("#remind");
  await ada.hears(/Copied!/);
  await ada.keys("Escape");
  await ada.press("#open-chat");
  await ada.press("#chat-text");
  await ada.keys("Control+v");
  assert.equal(await ada.page.inputValue("#chat-text"), `Your turn in Battleship! ${link}`);
  await ada.keys("Escape");

  await ada.page.evaluate(
    () => Object.assign(navigator, { share: (shared) => Object.assign(window, { shared }) }) && 0,
  );
  await ada.press("#remind");
  assert.deepEqual(await ada.page.evaluate(() => window.shared), { text: `Your turn in Battleship! ${link}` });
  await bob.open(link);
  await ada.seesNo("#remind");

  // A clock moves the game on by itself.
  const timed = await ada.invite(url, { ...SHORT, "time-limit": 86_400_000 });
  await bob.join(url + codeOf(timed));
  await bob.press("#leave");
  await ada.sees("[data-state=away]");
  await ada.seesNo("#remind");
  await ada.ready();
  await ada.sees("#remind:not(.primary)");
});
