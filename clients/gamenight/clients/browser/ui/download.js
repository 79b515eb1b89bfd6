/** Hands the player a file that was made on this device. */

/** Safari asks first, and reads the file only once the person has agreed. */
const KEEP_MS = 60_000;

/** @param {string} name @param {string} type @param {string} content */
export function saveFile(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
