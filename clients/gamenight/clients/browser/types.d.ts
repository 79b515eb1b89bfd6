/** The parts of the protocol that every game shares, and what a game's view must provide. */

import type { Child } from "./lib/dom.js";

export type Tagged = { type: string; [field: string]: unknown };
export type Command = Tagged;
export type Notice = Tagged;
export type Settings = { type: string; [name: string]: string | number | boolean };
export type Term = { text: string; builtin?: boolean };
export type Player = { id: number; name: string; bot?: string; away?: boolean };
export type Problem = { code: string; details?: Record<string, string | number> };

export type Room = {
  code: string;
  game: string;
  host: number | null;
  seats: Player[];
  lobby: { settings: Settings };
  finished_rounds: number;
  departed?: Player[];
  locked?: boolean;
  needs?: number;
  crowded?: boolean;
};

type Move = { table: object; hand?: object; actions?: Command[] };
type Setup = { settings: Settings };
export type Round = Move & { number: number; players: Player[]; setup: Setup; over?: boolean };

type Change = { seq: number; notices?: Notice[]; ack?: string };
export type View = Change & {
  type: "view";
  now: number;
  room: Room;
  you?: number;
  controls?: Command[];
  round?: Round;
};
export type Update = Change & Move & { type: "update" };
export type Notices = { type: "notices"; seq: number; notices: Notice[] };
export type Welcome = { type: "welcome"; room: string; public_url?: string };
export type Refusal = Problem & { type: "error"; id?: string; retry_ms?: number };
export type ServerMessage =
  | Welcome
  | View
  | Update
  | Notices
  | Refusal
  | { type: "ack"; id: string }
  | { type: "pong"; now: number };

export type Entrance =
  | { type: "create"; token: string; name: string; game: string; key?: string }
  | { type: "join"; token: string; name: string; room: string }
  | { type: "resume"; token: string; room: string }
  | { type: "watch"; room: string };

export type SettingField =
  | { type: "choice"; name: string; choices: (string | number)[] }
  | { type: "number"; name: string; least: number; most: number }
  | { type: "switch"; name: string }
  | { type: "text"; name: string };
export type GameInfo = { id: string; has_bots: boolean; settings: SettingField[] };
export type ServerInfo = {
  needs_create_key: boolean;
  games: GameInfo[];
  languages: Record<string, string>;
};

export type Frame = {
  at: number;
  table: object;
  notices?: Notice[];
  hands?: Record<number, object>;
};
export type Replay<Summary = unknown> = {
  room: string;
  number: number;
  game: string;
  players: Player[];
  setup: Setup;
  frames: Frame[];
  summary: Summary;
};
export type RoundListing = {
  number: number;
  game: string;
  players: Player[];
  ended_at: number;
  result: Notice;
};

/** Sends a command, and tells whether the server took it. */
export type Act = (command: Command) => Promise<boolean>;

/** One moment of a round as one viewer sees it, live or in a replay. */
export type Scene<Setup = unknown, Table = unknown, Hand = unknown, Lobby = unknown> = {
  /** Tells this round from every other, for what a view remembers about it. */
  id: string;
  players: Player[];
  setup: Setup;
  table: Table;
  notices: Notice[];
  actions: Command[];
  act: Act;
  /** The server's time, in milliseconds. */
  now: number;
  you?: number;
  hand?: Hand;
  /** Everyone's hands, in a replay with everything revealed. */
  hands?: Record<number, Hand>;
  /** A replay has no lobby. */
  lobby?: Lobby;
  live: boolean;
};

export type Totals = { columns: string[]; rows: { player: number; figures: number[] }[] };

/** What `games/<id>.js` exports. Only that module knows the shapes of its game's values. */
export interface GameView {
  round(scene: Scene): Child;
  /** Whether the table waits for a player. It sees no hand, so a cue cannot give one away. */
  waitsFor(table: unknown, player: number): boolean;
  totals(lobby: unknown): Totals;
  /** The rules as lines to read aloud. There are no settings outside a room. */
  rules(settings?: unknown): string[];
  /** What the game adds to the settings panel. */
  extras?(lobby: unknown, room: { code: string; controls: Command[]; act: Act }): Child;
  /** What a player should take from a finished round, shown above its replay. */
  lesson?(replay: Replay, name?: string): Child;
  review?(replay: Replay): Child;
}
