/** Shut the Box on the wire. A field that holds its default is absent. */

import type { Command, Scene } from "../../types.js";

export type Settings = { levers: number; stake: number };
export type Lobby = {
  totals: { player: number; won: number; shut: number; chips: number }[];
  settings: Settings;
  pot: number;
  unlisted_chips?: number;
};
export type Setup = { settings: Settings; order: number[] };

export type Odds = { shut_chance: number; expected_score: number; beat_chance: number | null };
export type Move = Command & { levers?: number[] };
export type Option = { move: Move; odds: Odds; best: boolean };

type Common = {
  scores?: Record<number, number>;
  last?: { player: number; open: number[]; dice: number[]; ending: string };
  left?: number[];
};
export type Playing = Common & {
  type: "box.playing";
  player: number;
  open: number[];
  dice?: number[];
  to_beat?: number;
  deadline?: number;
  hints?: Option[];
};
export type Over = Common & {
  type: "box.over";
  ending: string;
  winners: number[];
  chips: Record<number, number>;
};
export type Table = Playing | Over;
export type BoxScene = Scene<Setup, Table, undefined, Lobby>;

export type Decision = {
  move: number;
  open: number[];
  dice: number[];
  chosen: Option;
  best: Option;
  cost: number;
  chance_cost: number | null;
  mistake: boolean;
};
export type Review = {
  expected_score: number;
  luck: number;
  skill: number;
  to_beat: number | null;
  decisions: Decision[];
  odds: Odds[];
  cut_short?: { luck: number; skill: number; unplayed: number } | null;
};
export type Turn = {
  player: string;
  score: number;
  ending: string;
  moves: { closed: number[] }[];
  review: Review;
};
export type Summary = { levers: number; turns: Turn[] };
