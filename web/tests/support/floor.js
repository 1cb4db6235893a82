// The oldest browsers that the page is for, and what MDN's data says that they lack.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { REPOSITORY } from "./programs.js";

export const PAGE = join(REPOSITORY, "web/page");

export const compat = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** docs/browser.md states the same. */
export const FLOOR = { safari_ios: 15.4, safari: 15.4, chrome_android: 108, chrome: 108, firefox: 115 };

/** Whether any of these browsers lacks a feature of the data. It lacks none that the data does not know. */
export function isLacking(feature, browsers = Object.keys(FLOOR)) {
  const has = (browser) =>
    [feature.__compat.support[browser] ?? []].flat().some((range) => {
      const [added, removed] = [range.version_added, range.version_removed].map((it) =>
        Number(`${it}`.replace("≤", "")),
      );
      const isPlain = !range.prefix && !range.flags && !range.alternative_name;
      return isPlain && added <= FLOOR[browser] && !(removed <= FLOOR[browser] && !range.partial_implementation);
    });
  return Boolean(feature?.__compat) && !browsers.every(has);
}

/** Every member of every interface and built-in object, as its owner's name, its own, and its data. */
export function* members() {
  for (const [owner, features] of Object.entries({ ...compat.api, ...compat.javascript.builtins })) {
    for (const [name, feature] of Object.entries(features).filter(([name]) => name !== "__compat")) {
      yield [owner, name.replace(/_static$/, ""), feature];
    }
  }
}

/** The page's files with this ending, as their names and their texts. */
export function sources(ending) {
  const names = readdirSync(PAGE, { recursive: true }).filter((name) => name.endsWith(ending));
  return names.map((name) => [name, readFileSync(join(PAGE, name), "utf8")]);
}
