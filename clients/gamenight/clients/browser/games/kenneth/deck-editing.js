/** One room's draft, between the server that reads lists and the device that keeps them. */

/** @import { Act } from "../../types.js" */
/** @import { Reading } from "./deck-draft.js" */
/** @import { KeptDeck } from "./deck-shelf.js" */
/** @import { Deck, Location } from "./types.js" */
import { redraw } from "../../lib/dom.js";
import { getJson } from "../../net/http.js";
import { saveFile } from "../../ui/download.js";
import { clearProblem, report, reportFailure } from "../../ui/problem.js";
import { group } from "../../visit.js";
import { draftOf, forget, isDraftSaved, keepDraft, noteUse, remembered } from "./deck-shelf.js";
import { draftCsv } from "./deck-text.js";

/** One byte over the server's limit, which is enough for it to refuse a file as too big. */
const MOST_BYTES = 256 * 1024 + 1;

export class Editing {
  /** How many the server has read since the editor opened. */
  listsRead = 0;
  #room;
  #isReading = false;

  /** @param {string} room @param {Location[]} deck the room's @param {Deck[]} offered */
  constructor(room, deck, offered) {
    this.#room = room;
    this.offered = offered;
    this.remembered = remembered(room);
    this.draft = draftOf(room);
    this.draft.follow(deck);
    // Without this, the next change here would write over what was done in another tab.
    window.onstorage = ({ key }) => {
      if (!key?.endsWith(room)) return;
      const latest = draftOf(room);
      if (latest.rowsMade) Object.assign(this.draft, latest);
      redraw();
    };
  }

  /** Whether there is work that the room does not have. */
  get isUnused() {
    return this.draft.changed || this.draft.text !== "";
  }

  /** Whether a reload would lose that work. */
  get isAtRisk() {
    return this.isUnused && !isDraftSaved(this.#room);
  }

  /**
   * An event handler that changes the draft, which is then written to the device.
   * @template {unknown[]} A @param {(...given: A) => unknown} change @returns {(...given: A) => void}
   */
  doing(change) {
    return (...given) => {
      change(...given);
      this.#keep();
    };
  }

  /** Whether nothing is left in the box. What is typed meanwhile stays there. */
  async addText() {
    const { draft } = this;
    const { text } = draft;
    if (text.trim() && (await this.add(new Blob([text])))) {
      if (draft.text.startsWith(text)) draft.text = draft.text.slice(text.length);
      this.#keep();
    }
    return !draft.text.trim();
  }

  /** @param {Blob} file */
  async add(file) {
    const bytes = await file.slice(0, MOST_BYTES).arrayBuffer().catch(reportUnreadable);
    if (!bytes) return false;
    const source = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
    return this.#read(async () => this.draft.add(await readPart(source, []), { source }));
  }

  /** A text can be in doubt in several ways. Earlier switches stand, unless they clash. @param {string} name */
  async switchTo(name) {
    const { draft } = this;
    const { addition } = draft;
    if (!addition) return;
    const reread = async (/** @type {string[]} */ wanted) => {
      const reading = await readPart(addition.source, wanted);
      if (draft.addition === addition) draft.reread(reading, wanted);
    };
    const alone = () => reread([name]);
    const withEarlier = () => reread([name, ...addition.wanted]).catch(alone);
    await this.#read(addition.wanted.length ? withEarlier : alone);
  }

  async download() {
    if (!(await this.addText()) || !this.#hasChosen()) return;
    saveFile(`deck-${this.#room}.csv`, "text/csv", draftCsv(this.draft.locations));
  }

  /** Whether the room took the deck. @param {Act} act */
  async use(act) {
    const { locations } = this.draft;
    if (!this.#hasChosen() || !(await act({ type: "kenneth.use-deck", locations }))) return false;
    noteUse(this.draft, locations, this.offered, group.now);
    for (const row of this.draft.rows) if (row.typed) this.draft.toggleFields(row);
    this.#keep();
    return true;
  }

  /** @param {KeptDeck} deck */
  forget(deck) {
    forget(deck);
    this.remembered = remembered(this.#room);
  }

  #keep() {
    keepDraft(this.#room, this.draft, group.now);
  }

  /** To the server, no locations would mean the standard deck. */
  #hasChosen() {
    const hasChosen = this.draft.locations.length > 0;
    if (!hasChosen) report({ code: "none-chosen" });
    return hasChosen;
  }

  /** Whether it was read. A second tap while the first is on its way does nothing. @param {() => Promise<void>} read */
  async #read(read) {
    if (this.#isReading) return false;
    this.#isReading = true;
    clearProblem();
    try {
      await read();
      this.listsRead++;
      this.#keep();
      return true;
    } catch (error) {
      reportFailure(error);
      return false;
    } finally {
      this.#isReading = false;
    }
  }
}

/**
 * A part of a deck, so one location is enough.
 * @param {string} source one character to a byte @param {string[]} wanted @returns {Promise<Reading>}
 */
function readPart(source, wanted) {
  const query = new URLSearchParams([["part", "1"], ...wanted.map((name) => ["reading", name])]);
  const body = Uint8Array.from(source, (byte) => byte.charCodeAt(0));
  return getJson(`api/decks/check?${query}`, { method: "POST", body });
}

/** @param {Error} error */
const reportUnreadable = (error) =>
  report({ code: "deck.unreadable", details: { reason: error.name } });
