// What is loaded only when it is needed, so that it adds nothing to the way to a first shot.
//
// A part is a folder with markup, a style and scripts. Its markup takes the place of `template[data-part]`.

import { showSettings } from "./settings.js";
import { baseUrl, language } from "./site.js";

const RETRY_MS = 1_500;

export const loadHome = part("home", () => import("../home/home.js"));
export const loadMenus = part(
  "menus",
  () => import("../menus/menus.js"),
  "shell/files",
  "shell/tally",
  ...["belongings", "carrying", "menus", "notifications", "push", "reminder", "rescue", "sharing"].map(
    (it) => `menus/${it}`,
  ),
);
export const loadSinking = part("sinking", () => import("../sinking/sinking.js"), "sinking/sinking");
const loadEnding = part(
  "ending",
  async () => {},
  "ending/result",
  "ending/download",
  "ending/next-captain",
  "shell/files",
  "shell/tally",
);
export const loadResult = once(() => loadEnding().then(() => import("../ending/result.js")));
export const loadReviewing = once(() => loadEnding().then(() => import("../ending/reviewing.js")));
export const loadHall = part("hall", () => loadMenus().then(() => import("../hall/hall.js")));
export const loadKeys = part("keys", () => import("../game/keys.js"), "game/keys");
export const loadTally = part("tally", () => import("./tally.js"), "shell/tally");

/**
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} run
 * @param {string[]} scripts Put in the cache first, so that a cut in the middle of a game costs no reload.
 */
function part(name, run, ...scripts) {
  return once(() =>
    Promise.all([insert(name), ...scripts.map((script) => download(`${script}.js`, "text"))]).then(run),
  );
}

/**
 * @template T
 * @param {() => Promise<T>} load
 */
function once(load) {
  /** @type {Promise<T> | undefined} */
  let loading;
  return () => (loading ??= load().catch(startAgain));
}

/**
 * A browser never asks again for a module that failed to arrive, so the page loads afresh once the
 * server can be reached. If a reload has not helped though the server answers, the fault is of another kind.
 * @param {unknown} fault
 * @returns {Promise<never>}
 */
export async function startAgain(fault) {
  let attempts = 0;
  await untilLoaded((loaded, failed) => {
    attempts++;
    fetch(`${baseUrl}healthz`).then((answer) => (answer.ok ? loaded(answer) : failed()), failed);
  });
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (load?.type === "reload" && attempts === 1) {
    throw fault;
  }
  return new Promise(() => location.reload());
}

/** It waits for as long as the link is down. @param {string} name */
async function insert(name) {
  const place = document.querySelector(`[data-part=${name}]`);
  if (place) {
    const [markup] = await Promise.all([download(`${name}/${language}.html`, "document"), addStyle(name)]);
    place.replaceWith(...markup.body.children);
    showSettings();
    dispatchEvent(new Event("partloaded"));
  }
}

/** @param {string} name */
function addStyle(name) {
  return untilLoaded((loaded, failed) => {
    const style = Object.assign(document.createElement("link"), { rel: "stylesheet", onload: loaded, onerror: failed });
    style.href = urlOf(`${name}/style.css`);
    document.head.append(style);
  });
}

/**
 * Unlike `fetch`, this can give a document, and the page's policy lets no string become one.
 * @param {string} file
 * @param {XMLHttpRequestResponseType} responseType
 */
function download(file, responseType) {
  return untilLoaded((loaded, failed) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType });
    request.onloadend = () => (request.status === 200 ? loaded(request.response) : failed());
    request.open("GET", urlOf(file));
    request.send();
  });
}

/**
 * @param {(loaded: (result: unknown) => void, failed: () => void) => void} attempt
 * @returns {Promise<any>}
 */
function untilLoaded(attempt) {
  return new Promise(function tryOnce(resolve) {
    attempt(resolve, () => setTimeout(tryOnce, RETRY_MS, resolve));
  });
}

/** @param {string} file */
function urlOf(file) {
  return new URL(`../${file}`, import.meta.url).href;
}
