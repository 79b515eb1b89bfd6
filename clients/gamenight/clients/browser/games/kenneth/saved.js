/** What a round of Kenneth must look like in an exported file. */

/** @import { Replay, SavedRounds, TalkLine } from "../../types.js" */
import * as is from "../../saved/shapes.js";

const { flag, map, nullable, oneOf, optional, playerId, playerIds, shape, term, text, whole } = is;

/** @type {Record<string, TalkLine["kind"]>} */
const SPEECH = { "kenneth.asked": "question", "kenneth.answered": "answer" };

const role = shape({ name: term, number: nullable(whole) });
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
      waiting: playerIds,
      deadline: is.timestamp,
    }),
  ),
  last_call: nullable(shape({ player: playerId, deadline: is.timestamp })),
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
});

/** @type {SavedRounds} */
export const saved = {
  setup: shape({ settings: shape({ alias: text, questions: text }), locations: is.list(term) }),
  table: is.either(playing, over),
  hand: shape({ location: nullable(term), role: nullable(role), suggestion: nullable(term) }),
  summary: shape({ type: oneOf("kenneth.summary") }),

  /** Release 1.0 had no `talk`, but its notices hold every typed question and answer. */
  upcast(replay) {
    replay.talk ??= talkIn(replay);
  },
};

/** @param {Replay} replay @returns {TalkLine[]} */
function talkIn({ frames, players }) {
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
