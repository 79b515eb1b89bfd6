/**
 * A deck in the making. It does no I/O, and `clients/decks/draft.py` is its twin.
 *
 * Whatever is pasted, opened or chosen joins the rows that are there. Each row notes what the latest
 * addition did to it, so that the addition can be taken back, or read another way, without touching
 * anything else.
 */

/** @import { Problem } from "../../types.js" */
/** @import { Location } from "./types.js" */
import { areSame, identity, inOwnWords, keyOf, rolesLine, tidy, typedRoles } from "./deck-text.js";

/**
 * @typedef {object} Row
 * @property {number} id
 * @property {Location} location
 * @property {boolean} kept
 * @property {Location} [original] what it was before the host corrected it
 * @property {"added" | "merged" | "known"} [latest] what the latest addition did to it
 * @property {Location} [unmerged] what it was before the latest addition gave it roles
 * @property {{name: string, roles: string}} [typed] its fields, while they are open
 *
 * @typedef {{locations: Location[], warnings?: Problem[], others?: string[]}} Reading
 *
 * @typedef {object} Addition
 * @property {Problem[]} warnings
 * @property {string[]} others
 * @property {string} source the bytes of the text or file, for as long as it has `others` readings
 * @property {string[]} wanted the readings that the host has switched to
 * @property {boolean} alone whether the other rows have made way for it
 */

export class DeckDraft {
  /** @type {Row[]} */
  rows = [];
  /** The room's deck, as it was last seen. @type {Location[]} */
  base = [];
  /** @type {Addition | undefined} */
  addition;
  /** What is typed and not yet added. */
  text = "";
  rowsMade = 0;

  /** A new row counts once something is typed in it. */
  get locations() {
    return this.rows.filter((row) => row.kept && !isBlank(row)).map(({ location }) => location);
  }

  get changed() {
    return !areSame(this.locations, this.base);
  }

  /** Whether this is the room's deck with corrections, and so can be remembered for it. */
  get revisesBase() {
    const own = this.base.filter(({ builtin }) => !builtin);
    const leftOut = this.rows
      .filter(({ kept }) => !kept)
      .map((row) => row.original ?? row.location);
    if (leftOut.some((place) => own.some(({ name }) => name === place.name))) return false;
    const old = own.length ? own : this.base;
    const names = new Set(this.rows.flatMap((row) => [row.location.name, row.original?.name]));
    return 2 * old.filter(({ name }) => names.has(name)).length > old.length;
  }

  get hasMoreThanLatest() {
    return !this.addition?.alone && this.rows.some(({ kept, latest }) => kept && !latest);
  }

  /** Learns the room's deck. It replaces the rows only if they hold no work. @param {Location[]} deck */
  follow(deck) {
    if (!this.changed && !areSame(deck, this.base)) this.#startFrom(deck);
    this.base = deck;
  }

  /** Exactly this deck. An own row with one of its names is unticked like any other. @param {Reading} deck */
  choose({ locations }) {
    this.#forgetAddition();
    const chosen = new Set(locations.map(identity));
    this.remove(({ location }) => location.builtin || chosen.has(identity(location)));
    this.#insert(locations.map((location) => ({ ...this.#row(location), latest: "added" })));
    this.addition = { warnings: [], others: [], source: "", wanted: [], alone: true };
    this.keepOnlyLatest();
  }

  /** @param {Reading} reading @param {{source?: string}} [how] */
  add({ locations, warnings = [], others = [] }, { source = "" } = {}) {
    this.#forgetAddition();
    // A list may be one that was added before. That must not undo what was done to it since.
    const mayRepeat = source !== "" && locations.length > 1;
    // Of two rows with one name, the one in the deck is meant.
    const tickedLast = [...this.rows].sort((a, b) => Number(a.kept) - Number(b.kept));
    const byName = new Map(tickedLast.flatMap((row) => keysOf(row.location).map((k) => [k, row])));
    const corrected = new Map(this.rows.map((row) => [row.original?.name, row]));
    /** @type {Row[]} */
    const added = [];
    for (const location of locations) {
      const repeated = mayRepeat && corrected.get(location.name);
      const [english, own] = keysOf(location);
      const namesake = byName.get(english) ?? byName.get(own);
      if (repeated) merge(repeated, beyondOriginal(repeated, location));
      else if (namesake) {
        merge(namesake, location);
        namesake.kept ||= !mayRepeat;
      } else added.push({ ...this.#row(location), latest: "added" });
    }
    this.#insert(added);
    const toReread = others.length ? source : "";
    this.addition = { warnings, others, source: toReread, wanted: [], alone: false };
  }

  /** Undoes the latest addition. Rows that the host has corrected since then stay. */
  takeBack() {
    this.remove(({ latest, original }) => latest === "added" && !original);
    for (const row of this.rows) if (row.unmerged) become(row, row.unmerged);
    this.#forgetAddition();
  }

  /** Puts another reading of the latest addition in its place. @param {Reading} reading @param {string[]} wanted */
  reread(reading, wanted) {
    const { source, alone = false } = this.addition ?? {};
    const leftOut = this.rows.filter((row) => row.latest && !row.kept);
    const names = new Set(leftOut.map(({ location }) => location.name));
    this.takeBack();
    this.add(reading, { source });
    for (const row of this.rows) row.kept &&= !names.has(row.location.name);
    Object.assign(this.addition ?? {}, { wanted, alone });
  }

  /** Other built-in rows go, as their deck can bring them back. The host's own are unticked. */
  keepOnlyLatest() {
    if (this.addition) this.addition.alone = true;
    this.remove(({ latest, location }) => !latest && location.builtin);
    for (const row of this.rows) row.kept &&= Boolean(row.latest);
  }

  addBlank() {
    const row = this.#row({ name: "" });
    this.#insert([row]);
    this.toggleFields(row);
    return row;
  }

  /** @param {Row} row */
  toggleFields(row) {
    const { name, roles } = inOwnWords(row.location);
    row.typed = row.typed ? undefined : { name, roles: rolesLine(roles) };
    if (!row.typed && isBlank(row)) this.remove((other) => other === row);
  }

  /** A built-in location stays one while it reads the same. @param {Row} row @param {{name: string, roles: string}} typed */
  correct(row, typed) {
    const location = { name: tidy(typed.name), roles: typedRoles(typed.roles) };
    const original = row.original ?? row.location;
    const isRestored = identity(location) === identity(inOwnWords(original));
    row.typed = typed;
    row.location = isRestored ? original : location;
    row.original = isRestored ? undefined : original;
    if (!isRestored) row.unmerged = undefined;
  }

  /** Whether another ticked row has this one's name. @param {Row} row */
  isDuplicate(row) {
    const key = keyOf(row.location.name);
    const isNamesake = (/** @type {Row} */ other) => keysOf(other.location).includes(key);
    return (
      key !== "" && this.rows.some((other) => other !== row && other.kept && isNamesake(other))
    );
  }

  /** @param {(row: Row) => unknown} isUnwanted */
  remove(isUnwanted) {
    this.rows = this.rows.filter((row) => !isUnwanted(row));
  }

  discard() {
    this.#startFrom(this.base);
    this.text = "";
  }

  /** @param {Location[]} deck */
  #startFrom(deck) {
    this.rows = deck.map((location) => this.#row(location));
    this.addition = undefined;
  }

  /** @param {Location} location @returns {Row} */
  #row(location) {
    return { id: ++this.rowsMade, location, kept: true };
  }

  /** The host's own locations go above the built-in ones, where they are seen. @param {Row[]} added */
  #insert(added) {
    const isBuiltin = (/** @type {Row} */ { location }) => Boolean(location.builtin);
    const afterOwn = this.rows.map(isBuiltin).lastIndexOf(false) + 1;
    this.rows.splice(added.every(isBuiltin) ? this.rows.length : afterOwn, 0, ...added);
  }

  #forgetAddition() {
    this.addition = undefined;
    for (const row of this.rows) row.latest = row.unmerged = undefined;
  }
}

/** New roles join the host's own, and take the place of built-in ones. @param {Row} row @param {Location} coming */
function merge(row, coming) {
  const old = row.location;
  const { roles = [] } = old;
  const known = new Set([...roles, ...inOwnWords(old).roles].map(keyOf));
  const more = coming.builtin ? [] : (coming.roles ?? []).filter((role) => !known.has(keyOf(role)));
  if (more.length) {
    become(row, old.builtin ? coming : { name: old.name, roles: [...roles, ...more] });
    row.unmerged ??= old;
  }
  row.latest = row.unmerged ? "merged" : "known";
}

/** Without the roles that the row had at first, some of which the host may have removed. @param {Row} row @param {Location} coming */
const beyondOriginal = ({ location, original }, { roles = [] }) => ({
  name: location.name,
  roles: roles.filter((role) => !original?.roles?.includes(role)),
});

/** Its fields close, since they would show the old roles. @param {Row} row @param {Location} location */
const become = (row, location) => Object.assign(row, { location, typed: undefined });

/** A built-in location is known by its English name, and by the one that the host reads. @param {Location} location */
const keysOf = (location) => [keyOf(location.name), keyOf(inOwnWords(location).name)];

/** @param {Row} row */
const isBlank = ({ location }) => !location.name && !location.roles?.length;
