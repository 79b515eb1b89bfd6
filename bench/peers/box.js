/** The rules that both peers share. Open levers are bits: lever n is bit n - 1. */

export const PLAYERS = 4;
export const FULL_BOX = 0b111111111;
const HIGH_LEVERS = 0b111000000;

/** The sum of each set of levers. */
const SUMS = Array.from({ length: FULL_BOX + 1 }, (_, levers) =>
  [1, 2, 3, 4, 5, 6, 7, 8, 9].reduce((sum, n) => sum + ((levers >> (n - 1)) & 1) * n, 0),
);

/** @param {number} open */
export function score(open) {
  return SUMS[open];
}

/**
 * @param {number} open
 * @param {unknown} count How many dice the player asks for.
 */
export function mayRoll(open, count) {
  return count === 2 || (count === 1 && (open & HIGH_LEVERS) === 0);
}

/**
 * @param {number} open
 * @param {number} total
 * @param {number} levers
 */
export function mayClose(open, total, levers) {
  return total > 0 && (levers & open) === levers && SUMS[levers] === total;
}

/**
 * @param {number} open
 * @param {number} total
 */
export function isStuck(open, total) {
  for (let levers = open; levers > 0; levers = (levers - 1) & open) {
    if (SUMS[levers] === total) return false;
  }
  return true;
}

/**
 * The seats with the lowest score.
 * @param {number[]} scores In the order of play.
 * @param {number} first The seat that played first.
 */
export function winners(scores, first) {
  const lowest = Math.min(...scores);
  return scores.flatMap((each, turn) => (each === lowest ? [(first + turn) % PLAYERS] : []));
}
