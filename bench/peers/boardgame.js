/** Shut the Box on boardgame.io, with its default in-memory store and its lobby's credentials. */

import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Server } from "boardgame.io/dist/cjs/server.js";

import { FULL_BOX, PLAYERS, isStuck, mayClose, mayRoll, score, winners } from "./box.js";
import { host, port } from "./process.js";

/**
 * @typedef {object} Box
 * @property {boolean} playing
 * @property {number} rounds
 * @property {number} open
 * @property {number[]} dice The latest roll, which stays on screen.
 * @property {number} total What is to be closed, or 0 before a roll.
 * @property {number[]} scores
 * @property {number[]} wins
 */
/** @typedef {import("boardgame.io").FnContext<Box>} Context */

/** @param {Context} context */
function start({ G, events }) {
  if (G.playing) return INVALID_MOVE;
  Object.assign(G, { playing: true, open: FULL_BOX, dice: [], scores: [] });
  events.endTurn({ next: String(G.rounds % PLAYERS) });
}

/**
 * @param {Context} context
 * @param {number} count
 */
function roll(context, count) {
  const { G, random } = context;
  if (!G.playing || G.total > 0 || !mayRoll(G.open, count)) return INVALID_MOVE;
  const dice = random.D6(count);
  const total = dice[0] + (dice[1] ?? 0);
  G.dice = dice;
  if (isStuck(G.open, total)) endTurn(context);
  else G.total = total;
}

/**
 * @param {Context} context
 * @param {number} levers
 */
function close(context, levers) {
  const { G } = context;
  if (!mayClose(G.open, G.total, levers)) return INVALID_MOVE;
  G.open ^= levers;
  G.total = 0;
  if (G.open === 0) endTurn(context);
}

/** @param {Context} context */
function endTurn({ G, events }) {
  G.scores.push(score(G.open));
  if (G.open > 0 && G.scores.length < PLAYERS) {
    G.open = FULL_BOX;
    events.endTurn();
    return;
  }
  for (const seat of winners(G.scores, G.rounds % PLAYERS)) G.wins[seat] += 1;
  G.rounds += 1;
  G.playing = false;
  events.endTurn({ next: "0" });
}

const game = {
  name: "box",
  disableUndo: true,
  setup: () => ({
    playing: false,
    rounds: 0,
    open: FULL_BOX,
    dice: [],
    total: 0,
    scores: [],
    wins: Array(PLAYERS).fill(0),
  }),
  moves: { start, roll: { move: roll, client: false }, close },
};

// `run` has no option for the host, but hands `port` to `listen`, which takes both.
await Server({ games: [game], origins: false }).run({ port: { host, port } });
