/** The parts of the protocol that every game shares, and what a game's view must provide. */

import type { Child } from "./lib/dom.js";
import type { Check } from "./saved/shapes.js";

export type Tagged = { type: string; [field: string]: unknown };
export type Command = Tagged;
export type Notice = Tagged;
export type Settings = { type: string; [name: string]: string | number | boolean };
export type Term = { text: string; builtin?: boolean };
export type Player = { id: number; name: string; bot?: string; away?: boolean };
export type SeatView = Player & { sitting_out?: boolean; shared?: boolean };
export type Problem = {
  code: string;
  details?: Record<string, string | number>;
  /** Whose problem it is, on a shared device. */
  about?: string;
};

export type Claim = {
  number: number;
  player: number;
  name: string;
  stage: "asking" | "waiting" | "countdown";
  until?: number;
  holds_time?: boolean;
};
export type TalkLine = {
  seq: number;
  at: number;
  player: number;
  name: string;
  text: string;
  kind?: "chat" | "question" | "answer";
  to?: number;
};

export type Goal = { kind: "rounds" | "wins"; count: number };
export type Standing = Player & { place: number; rounds: number; wins: number; namesake?: number };
export type Award = { kind: string; names: string[]; value: number; of?: number };
export type Evening = {
  number: number;
  began: number;
  ended: number;
  rounds: number;
  first_round: number;
  last_round: number;
  standings: Standing[];
  winners: number[];
  deciding_round?: number;
  over?: boolean;
  awards?: Award[];
};

export type Advice = { topic: string; count?: number; settings?: Settings };

export type Room = {
  code: string;
  game: string;
  host: number | null;
  seats: SeatView[];
  lobby: { settings: Settings };
  finished_rounds: number;
  departed?: Player[];
  locked?: boolean;
  needs?: number;
  crowded?: boolean;
  claims?: Claim[];
  chat_off?: boolean;
  title?: string;
  goal?: Goal;
  evening?: Evening;
  advice?: Advice[];
};

type Move = { table: object; hand?: object; actions?: Command[] };
type Setup = { settings: Settings };
export type Round = Move & {
  number: number;
  players: Player[];
  setup: Setup;
  over?: boolean;
  left?: number[];
  looking?: { players: number[]; until: number };
};

type Change = { seq: number; notices?: Notice[]; talk?: TalkLine[]; ack?: string };
export type View = Change & {
  type: "view";
  now: number;
  room: Room;
  you?: number;
  controls?: Command[];
  round?: Round;
};
export type Update = Change & Move & { type: "update" };
export type Notices = Change & { type: "notices" };
export type Claiming = {
  type: "claiming";
  now: number;
  claim: Claim;
  approvers?: string[];
  locked?: boolean;
};
export type Welcome = { type: "welcome"; room: string; public_url?: string };
export type Refusal = Problem & { type: "error"; id?: string; retry_ms?: number };
export type ServerMessage =
  | Welcome
  | Claiming
  | View
  | Update
  | Notices
  | Refusal
  | { type: "ack"; id: string }
  | { type: "pong"; now: number };

export type Entrance =
  | { type: "create"; token: string; name: string; game: string; key?: string }
  | { type: "join" | "claim"; token: string; name: string; room: string; ask_first?: boolean }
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
  talk?: TalkLine[];
  evening?: number;
};
export type RoundListing = {
  number: number;
  game: string;
  players: Player[];
  ended_at: number;
  result: Notice;
};

export type Paged = { page: number; pages: number };
export type RoundList = Paged & { rounds: RoundListing[] };
export type EveningList = Paged & { evenings: Evening[] };
export type Stat = { name: string; value: number; of?: number; signed?: boolean };
export type Career = Standing & { stats?: Stat[] };
export type Plot = {
  rounds?: number[];
  times?: number[];
  lines?: { name: string; wins: number[] }[];
};
export type Standings = Paged & {
  title?: string;
  rounds: number;
  evenings: number;
  players: Career[];
  plot: Plot;
};

/** Sends a command, and tells whether the server took it. */
export type Act = (command: Command) => Promise<boolean>;

/** A player on this device who has a part in the round. */
export type Holder<Hand = unknown> = { player: number; hand?: Hand; offers: Command[]; act: Act };

/** Whom the table is waiting for. */
export type Wait = {
  player: number;
  /** When the player's own time runs out. */
  deadline?: number;
  roundEnds?: number;
  /** `key` tells this vote from the round's others, and `command` is the type of its answers. */
  vote?: { key: string; question: string; command: string };
};

export type Talk = {
  lines: TalkLine[];
  canChat: boolean;
  /** The conversation, for the game to place. A spectator has it beside the game instead. */
  panel?: Child;
  /** Opens the whole conversation. */
  open(): void;
};

/** One moment of a round as one viewer sees it, live or in a replay. */
export type Scene<Setup = unknown, Table = unknown, Hand = unknown, Lobby = unknown> = {
  /** Tells this round from every other, for what a view remembers about it. */
  id: string;
  players: Player[];
  setup: Setup;
  table: Table;
  notices: Notice[];
  talk: Talk;
  /** What is open to any player on this device. */
  actions: Command[];
  act: Act;
  /** The server's time, in milliseconds. */
  now: number;
  /** On a shared device, this is whichever of its players the table is waiting for, if any. */
  you?: number;
  hand?: Hand;
  shared: boolean;
  holders: Holder<Hand>[];
  wait?: Wait;
  /** The clock waits for these players, on shared devices, to see their hands. */
  looking: number[];
  /** Players whose own time limit waits for a claim. */
  held: number[];
  /** Everyone's hands, in a replay with everything revealed. */
  hands?: Record<number, Hand>;
  /** A replay has no lobby. */
  lobby?: Lobby;
  live: boolean;
};

export type Totals = {
  columns: string[];
  /** The leader comes first. */
  rows: { player: number; figures: number[] }[];
  /** What belongs to no row, such as chips left in the pot. */
  notes: string[];
};

/** What `games/<id>.js` exports. Only that module knows the shapes of its game's values. */
export interface GameView {
  round(scene: Scene): Child;
  /** For a round in play. It sees no hand, so an alert cannot give one away. */
  wait(table: unknown): Wait;
  /** Whether the round shows the talk in its own way, and so needs no panel for it. */
  drawsTalk?(scene: Scene): boolean;
  totals(lobby: unknown): Totals;
  /** The rules as lines to read aloud. There are no settings outside a room. */
  rules(settings?: unknown): string[];
  /** What a host who is alone sends, before starting, to play against bots. */
  againstBots?(level: string, settings: Settings): Command[];
  /** The names of the settings that the others make pointless. */
  mootSettings?(settings: unknown): string[];
  /** What the game adds to the settings panel. */
  extras?(lobby: unknown, room: { code: string; controls: Command[]; act: Act }): Child;
  /** What a player should take from a finished round, shown beside its replay. */
  lesson?(replay: Replay, name?: string): Child;
  review?(replay: Replay, name?: string): Child;
  /** Whether the replay of this finished round is sure to have a review. */
  hasReview?(scene: Scene): boolean;
}

/** What `games/<id>/saved.js` exports: checks for the game's own parts of an exported round. */
export interface SavedRounds {
  setup: Check;
  table: Check;
  hand: Check;
  summary: Check;
  /** Given parts that pass their checks: whether all that one refers to in another is there. */
  isConsistent?(replay: Replay): boolean;
  /** Brings a round that an earlier release exported up to date, in place. */
  upcast?(replay: Replay): void;
}
