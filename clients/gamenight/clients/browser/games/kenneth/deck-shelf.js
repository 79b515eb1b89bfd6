/** What this device keeps: the latest rooms' drafts, and the decks that it has used. */

/** @import { Deck, Location } from "./types.js" */
import { device } from "../../lib/storage.js";
import { DeckDraft } from "./deck-draft.js";
import { areSame } from "./deck-text.js";

/**
 * `unfinishedIn` is the room whose draft it is, if it was never used.
 * @typedef {{locations: Location[], at: number, unfinishedIn?: string}} KeptDeck
 */

const MOST_DRAFTS = 5;
const MOST_REMEMBERED = 12;

/** @returns {{room: string, at: number}[]} */
const draftedRooms = () => device.get("deck-drafts", []);
/** @returns {KeptDeck[]} */
const usedDecks = () => device.get("decks", []);

/** @param {string} room @returns {DeckDraft} */
export const draftOf = (room) =>
  Object.assign(new DeckDraft(), device.get(`deck-draft.${room}`, {}));

/** Drops the draft instead if the room's deck says all that it does. @param {string} room @param {DeckDraft} draft @param {number} at */
export function keepDraft(room, draft, at) {
  const hasNotes = draft.rows.some(({ kept, typed }) => typed || !kept);
  if (!(draft.changed || draft.text || draft.addition || hasNotes)) return dropDraft(room);
  const rooms = [{ room, at }, ...draftedRooms().filter((other) => other.room !== room)];
  device.set("deck-drafts", rooms);
  for (const oldest of rooms.slice(MOST_DRAFTS)) dropDraft(oldest.room);
  device.set(`deck-draft.${room}`, draft);
}

/** A browser's storage can be full or blocked. @param {string} room */
export const isDraftSaved = (room) => device.isSaved(`deck-draft.${room}`);

/**
 * Remembers the room's new deck. The old one is kept too, unless this only corrects it.
 * @param {DeckDraft} draft @param {Location[]} locations @param {Deck[]} offered @param {number} at
 */
export function noteUse(draft, locations, offered, at) {
  const isOffered = (/** @type {Location[]} */ deck) => offered.some(holding(deck));
  let decks = usedDecks();
  if (draft.revisesBase && !isOffered(locations)) decks = without(decks, draft.base);
  else if (!decks.some(holding(draft.base))) decks = [{ locations: draft.base, at }, ...decks];
  decks = [{ locations, at }, ...without(decks, locations)];
  draft.base = locations;
  device.set("decks", decks.filter((deck) => !isOffered(deck.locations)).slice(0, MOST_REMEMBERED));
}

/** The decks used, and other rooms' unused drafts. The latest first. @param {string} here @returns {KeptDeck[]} */
export function remembered(here) {
  const unfinished = draftedRooms().flatMap(({ room, at }) => {
    const { changed, locations } = draftOf(room);
    return room !== here && changed && locations.length
      ? { locations, at, unfinishedIn: room }
      : [];
  });
  return [...usedDecks(), ...unfinished].sort((a, b) => b.at - a.at);
}

/** @param {KeptDeck} deck */
export function forget({ locations, unfinishedIn }) {
  if (unfinishedIn) dropDraft(unfinishedIn);
  else device.set("decks", without(usedDecks(), locations));
}

/** @param {string} room */
function dropDraft(room) {
  const others = draftedRooms().filter((other) => other.room !== room);
  device.set("deck-drafts", others);
  device.set(`deck-draft.${room}`, null);
}

/** @param {Location[]} locations */
const holding = (locations) => (/** @type {{locations: Location[]}} */ deck) =>
  areSame(deck.locations, locations);

/** @param {KeptDeck[]} decks @param {Location[]} locations */
const without = (decks, locations) => decks.filter((deck) => !holding(locations)(deck));
