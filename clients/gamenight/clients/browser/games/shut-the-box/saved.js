/** What a round of Shut the Box must look like in an exported file. */

/** @import { Replay, SavedRounds } from "../../types.js" */
/** @import { Summary } from "./types.js" */
import * as is from "../../saved/shapes.js";

const { flag, list, map, nullable, number, oneOf, optional, playerId, playerIds, shape, whole } =
  is;

const boxSize = oneOf(9, 10, 12);
const levers = list(is.between(1, 12));
const dice = list(is.between(1, 6));
const turnEnding = oneOf("stuck", "shut", "timed-out", "left", "called-off");
const odds = shape({ shut_chance: number, expected_score: number, beat_chance: nullable(number) });
const move = is.either(
  shape({ type: oneOf("box.roll"), dice: oneOf(1, 2), levers: oneOf(undefined) }),
  shape({ type: oneOf("box.close"), levers }),
);
const option = shape({ move, odds, best: flag });

const anyTable = {
  scores: optional(map(whole)),
  last: optional(shape({ player: playerId, open: levers, dice, ending: turnEnding })),
  left: optional(playerIds),
};
const playing = shape({
  ...anyTable,
  type: oneOf("box.playing"),
  player: playerId,
  open: levers,
  dice: optional(dice),
  to_beat: nullable(whole),
  deadline: nullable(is.timestamp),
  hints: optional(list(option)),
});
const over = shape({
  ...anyTable,
  type: oneOf("box.over"),
  ending: is.text,
  winners: playerIds,
  chips: map(whole),
});

const decision = shape({
  move: whole,
  open: levers,
  dice,
  chosen: option,
  best: option,
  cost: number,
  chance_cost: nullable(number),
  mistake: flag,
});
const review = shape({
  expected_score: number,
  luck: number,
  skill: number,
  to_beat: nullable(whole),
  decisions: list(decision),
  odds: list(odds, 1),
  cut_short: nullable(shape({ luck: number, skill: number, unplayed: number })),
});
const moves = list(shape({ closed: levers }));
const turn = shape({ player: is.text, score: whole, ending: turnEnding, moves, review });

/** @type {SavedRounds} */
export const saved = {
  setup: shape({ settings: shape({ levers: boxSize, stake: whole }), order: playerIds }),
  table: is.either(playing, over),
  hand: () => false,
  summary: shape({ levers: boxSize, turns: list(turn) }),

  /** Release 1.0 excused any move once the score was beaten either way. @param {Replay<Summary>} replay */
  upcast(replay) {
    for (const each of replay.summary.turns.flatMap(({ review }) => review.decisions)) {
      const { chosen, best, cost } = each;
      const loss = chosen.odds.expected_score - best.odds.expected_score;
      const bestIsLowest = Math.abs(loss - cost) <= 1e-9 * (1 + cost);
      each.mistake ||= !chosen.best && best.odds.beat_chance === 1 && bestIsLowest;
    }
  },
};
