/** A deck being put together from the room's, the offered ones and the host's own list. */

/** @import { Problem } from "../../types.js" */
/** @import { Deck, DeckReading, Location } from "./types.js" */
import { translate } from "../../lib/words.js";

/**
 * @typedef {{id: number, location: Location, kept: boolean, editing: boolean}} Row
 * @typedef {{deck: Deck, ticked: boolean, rows: Row[]}} Source
 */

let rowsMade = 0;

/** @param {Deck} deck @param {boolean} ticked @returns {Source} */
function sourceOf(deck, ticked) {
  return {
    deck,
    ticked,
    rows: deck.locations.map((location) => ({
      id: ++rowsMade,
      location,
      kept: true,
      editing: false,
    })),
  };
}

/** A location as this player reads it. @param {Location} location */
export function inOwnWords({ name, roles = [], builtin }) {
  const say = (/** @type {string} */ text) => translate({ text, builtin });
  return { name: say(name), roles: roles.map(say) };
}

export class DeckDraft {
  /** What the host has typed, and whether the server has yet to read it. */
  text = "";
  unread = false;
  /** @type {Problem[]} */
  warnings = [];
  /** @type {Source | undefined} */
  own;
  #homeMade;

  /** @param {Deck} current @param {Deck[]} offered */
  constructor(current, offered) {
    const isCurrent = (/** @type {Deck} */ { locations }) =>
      JSON.stringify(locations) === JSON.stringify(current.locations);
    this.ready = offered.map((deck) => sourceOf(deck, isCurrent(deck)));
    this.#homeMade = offered.some(isCurrent) ? undefined : sourceOf(current, true);
    if (this.#homeMade) this.ready.unshift(this.#homeMade);
  }

  /** Whether using this draft would replace a deck that exists only in the room. */
  get dropsHomeMade() {
    return this.#homeMade?.ticked === false;
  }

  get sources() {
    return this.own ? [this.own, ...this.ready] : this.ready;
  }

  /** The ticked decks' rows. A location that two of them share is listed once. */
  get rows() {
    /** @type {Map<string, Row>} */
    const byName = new Map();
    for (const { deck, ticked, rows } of this.sources) {
      for (const [place, row] of ticked ? rows.entries() : []) {
        const name = deck.locations[place].name.toLowerCase();
        if (!byName.has(name)) byName.set(name, row);
      }
    }
    return [...byName.values()];
  }

  get locations() {
    return this.rows.filter(({ kept }) => kept).map(({ location }) => location);
  }

  /** The host's first list stands alone until other decks are ticked again. @param {string} name @param {DeckReading} reading */
  adopt(name, { locations, warnings = [] }) {
    if (!this.own) for (const source of this.ready) source.ticked = false;
    this.own = sourceOf({ name, locations }, true);
    this.warnings = warnings;
  }
}
