/** Kenneth on the wire. A field that holds its default is absent. */

import type { Holder, Problem, Scene, Term } from "../../types.js";

export type Settings = {
  alias: string;
  rules: string;
  questions: "spoken" | "typed";
  /** Release 1.0 had neither of these. */
  cue_cards?: boolean;
  kenneths?: number;
};
export type Lobby = {
  settings: Settings;
  totals: { player: number; points: number }[];
  deck_size: number;
};
export type CueCard = { question: Term; answers: Term[] };
export type Setup = { settings: Settings; locations: Term[]; cue_cards?: CueCard[] };

export type Role = { name: Term; number?: number };
export type Card = { location?: Term; role?: Role; suggestion?: Term };

export type Cue = { asker: number; player: number; card: number; answer?: number };
/** A cue with its card's words, and its number in the round, from 1. */
export type Exchange = Cue & CueCard & { number: number };

export type Ballot = {
  accuser: number;
  suspect: number;
  agreed: number[];
  refused?: number[];
  waiting: number[];
  deadline: number;
};
export type Playing = {
  type: "kenneth.playing";
  clock: { ends_at?: number; left_ms?: number; paused?: boolean };
  turn: number;
  answering?: boolean;
  have_accused?: number[];
  left?: number[];
  ballot?: Ballot;
  guess_barred?: boolean;
  last_call?: { player: number; deadline: number };
  offer?: number[];
  cues?: Cue[];
};
export type Over = {
  type: "kenneth.over";
  outcome: string;
  kenneth: number;
  location: Term;
  roles: Record<number, Role>;
  points: Record<number, number>;
  kenneths?: number[];
  first_accuser?: number;
  has_review?: boolean;
  cues?: Cue[];
};

export type Belief = {
  location_chance: number;
  location_rank: number;
  suspicion: Record<string, number>;
};
export type ReviewedAnswer = {
  asker: string;
  player: string;
  question: Term;
  answer: Term;
  after: Belief;
};
export type Review = {
  start: Belief;
  answers: ReviewedAnswer[];
  gave_place_away: number | null;
  gave_kenneth_away: number | null;
};
export type Summary = { kenneth: string; kenneths?: string[]; review?: Review };

export type KennethHolder = Holder<Card>;
export type KennethScene<Table = Playing> = Scene<Setup, Table, Card, Lobby>;

export type Location = { name: string; roles?: string[]; builtin?: boolean };
export type Deck = { name: string; locations: Location[]; builtin?: boolean };
export type DeckReading = { locations: Location[]; warnings?: Problem[] };
