// Hands the player a file.

const KEPT_MS = 60_000;

/** @param {string} name @param {string} text @param {string} type */
export function saveFile(name, text, type) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([text], { type }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), KEPT_MS);
}
