// Release 21f7517 took a damaged link for a server of its own. What it kept there is copied here, once.

import { has, keysBelow, PREFIX, read, write } from "./storage.js";

/** Something kept under an invitation's path with a mark stuck to it, such as `/K7MQ2X./`. */
const STRAY = /^[^/]*[a-z\d]{3}-?[a-z\d]{3}(?![-._]?[a-z\d])[^/]+\/:((seat|record|result):.*)/i;

/** The only one that that release wrote. */
const FORMAT = 1;

export function adoptStrays() {
  for (const key of keysBelow()) {
    const [, name, kind] = STRAY.exec(key.slice(PREFIX.length - 1)) ?? [];
    const adopted = read("adopted")?.names || [];
    const value = name && !adopted.includes(name) && !has(name) && parsed(key);
    if (name && value?.format === FORMAT) {
      // A seat that this server does not know is then dropped without a word.
      const unproven = kind === "seat" && { life: { state: "moving" }, closed: false };
      write(name, { ...value, ...unproven });
      write("adopted", { names: [...adopted, name] });
    }
  }
}

/** @param {string} key */
function parsed(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}
