// What is loaded only when it is needed, so that it adds nothing to the way to a first shot.
//
// A part is a folder with markup, a style and scripts. Its markup takes the place of `template[data-part]`.

import * as link from "./link.js";
import { showSettings } from "./settings.js";
import { language } from "./site.js";

const RETRY_MS = 1_500;

export const loadHome = once(() => insert("home").then(() => import("../home/home.js")));
export const loadMenus = once(() => insert("menus").then(() => import("../menus/menus.js")));
export const loadSinking = once(() => insert("sinking").then(() => import("../sinking/sinking.js")));
export const loadResult = once(() => loadEnding().then(() => import("../ending/result.js")));
export const loadReviewing = once(() => loadEnding().then(() => import("../ending/reviewing.js")));
export const loadHall = once(() => Promise.all([insert("hall"), loadMenus()]).then(() => import("../hall/hall.js")));
export const loadKeys = once(() => download("game/keys.js", "text").then(() => import("../game/keys.js")));
export const loadTally = once(() => download("shell/tally.js", "text").then(() => import("./tally.js")));
const loadEnding = once(() => insert("ending"));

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
 * server can be reached. Only once, in case the fault is of another kind.
 * @param {unknown} fault
 * @returns {Promise<never>}
 */
export function startAgain(fault) {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (load?.type === "reload") {
    throw fault;
  }
  return new Promise(() => link.listen({ opened: () => location.reload(), received: () => {} }));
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
