// The oldest browsers that the page is for, and what MDN's data says that they lack.

import { createRequire } from "node:module";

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
