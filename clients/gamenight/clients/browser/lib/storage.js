/** JSON in the browser's storage. Where that is refused or full, values last until a reload. */

/** @param {() => Storage} open */
function shelf(open) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /** @template T @param {string} key @param {T} otherwise @returns {T} */
    get(key, otherwise) {
      if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key)) ?? otherwise;
      try {
        return JSON.parse(open().getItem(`gamenight.${key}`) ?? "null") ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    /** Whether what was last set will outlast a reload. @param {string} key */
    isSaved: (key) => !unsaved.has(key),
    /** @param {string} key @param {unknown} value */
    set(key, value) {
      try {
        open().setItem(`gamenight.${key}`, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

/** Shared by every tab, and kept for good. */
export const device = shelf(() => localStorage);
/** This tab's own, and kept across reloads. */
export const tab = shelf(() => sessionStorage);
