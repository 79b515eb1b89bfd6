/** Kenneth on the wire. A field that holds its default is absent. */

import type { Holder, Problem, Scene, Term } from "../../types.js";

export type Settings = { alias: string; rules: string; questions: "spoken" | "typed" };
export type Lobby = { totals: { player: number; points: number }[]; deck_size: number };
export type Setup = { settings: Settings; locations: Term[] };

export type Role = { name: Term; number?: number };
export type Card = { location?: Term; role?: Role; suggestion?: Term };

export type Ballot = {
  accuser: number;
  suspect: number;
  agreed: number[];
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
};
export type Over = {
  type: "kenneth.over";
  outcome: string;
  kenneth: number;
  location: Term;
  roles: Record<number, Role>;
  points: Record<number, number>;
};
export type KennethHolder = Holder<Card>;
export type KennethScene<Table = Playing> = Scene<Setup, Table, Card, Lobby>;

export type Location = { name: string; roles?: string[]; builtin?: boolean };
export type Deck = { name: string; locations: Location[]; builtin?: boolean };
export type DeckReading = { locations: Location[]; warnings?: Problem[] };
