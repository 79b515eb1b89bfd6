/** What a round of Kenneth must look like in an exported file. */

/** @import { Notice, Replay, SavedRounds, TalkLine } from "../../types.js" */
/** @import { Over, Playing, Setup, Summary } from "./types.js" */
import * as is from "../../saved/shapes.js";

const {
  flag,
  list,
  map,
  nullable,
  oneOf,
  optional,
  playerId,
  playerIds,
  shape,
  term,
  text,
  whole,
} = is;

/** @type {Record<string, TalkLine["kind"]>} */
const SPEECH = { "kenneth.asked": "question", "kenneth.answered": "answer" };

const role = shape({ name: term, number: nullable(whole) });
const place = is.between(0, Number.MAX_SAFE_INTEGER);
const cueCard = shape({ question: term, answers: list(term, 3) });
const cues = optional(
  list(shape({ asker: playerId, player: playerId, card: place, answer: nullable(oneOf(0, 1, 2)) })),
);
const playing = shape({
  type: oneOf("kenneth.playing"),
  clock: shape({ ends_at: optional(is.timestamp), left_ms: optional(whole) }),
  turn: playerId,
  answering: optional(flag),
  have_accused: optional(playerIds),
  left: optional(playerIds),
  ballot: nullable(
    shape({
      accuser: playerId,
      suspect: playerId,
      agreed: playerIds,
      refused: optional(playerIds),
      waiting: playerIds,
      deadline: is.timestamp,
    }),
  ),
  last_call: nullable(shape({ player: playerId, deadline: is.timestamp })),
  offer: optional(list(place)),
  cues,
});
const over = shape({
  type: oneOf("kenneth.over"),
  outcome: text,
  kenneth: playerId,
  location: term,
  roles: map(role),
  points: map(whole),
  accuser: nullable(playerId),
  suspect: nullable(playerId),
  guess: nullable(term),
  kenneths: optional(playerIds),
  first_accuser: nullable(playerId),
  cues,
});

/** Sums of floats can land a hair outside. @type {is.Check} */
const chance = (value) => is.number(value) && Math.abs(value - 0.5) < 0.5001;
const belief = shape({ location_chance: chance, location_rank: whole, suspicion: map(chance) });
const review = shape({
  start: belief,
  answers: list(
    shape({
      asker: text,
      player: text,
      question: term,
      answer: term,
      after: belief,
      expected: nullable(term),
    }),
    1,
  ),
  gave_place_away: nullable(place),
  gave_kenneth_away: nullable(place),
});

/** @type {SavedRounds} */
export const saved = {
  setup: shape({
    settings: shape({ alias: text, questions: text }),
    locations: list(term),
    cue_cards: optional(list(cueCard)),
  }),
  table: is.either(playing, over),
  hand: shape({ location: nullable(term), role: nullable(role), suggestion: nullable(term) }),
  summary: shape({
    type: oneOf("kenneth.summary"),
    kenneth: text,
    kenneths: optional(list(text)),
    review: nullable(review),
  }),

  /** Cards and answers are named by their places in lists. @param {Replay<Summary>} replay */
  isConsistent({ setup, frames, summary: { review } }) {
    const { cue_cards = [] } = /** @type {Setup} */ (/** @type {unknown} */ (setup));
    const asked = frames.flatMap(({ table }) => /** @type {Playing | Over} */ (table).cues ?? []);
    const named = review ? [review.gave_place_away, review.gave_kenneth_away] : [];
    return (
      asked.every(({ card }) => card < cue_cards.length) &&
      named.every((answer) => answer == null || Boolean(review?.answers[answer]))
    );
  },

  /** Release 1.0 had no `talk`, but its notices hold every typed question and answer. */
  upcast(replay) {
    replay.talk ??= talkIn(replay);
  },
};

/** @param {Replay} replay @returns {TalkLine[]} */
function talkIn({ frames, players }) {
  /** @type {{at: number, said: Notice}[]} */
  const notices = frames.flatMap(({ at, notices = [] }) => notices.map((said) => ({ at, said })));
  return notices
    .filter(({ said }) => Object.hasOwn(SPEECH, said.type))
    .map(({ at, said }, seq) => {
      const player = Number(said.asker ?? said.player);
      const name = players.find(({ id }) => id === player)?.name ?? "?";
      const to = Number(said.player);
      return { seq, at, player, name, text: String(said.text), kind: SPEECH[said.type], to };
    });
}
