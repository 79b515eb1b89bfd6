/** The protocol's types by the names that they have here, and what a game's view must provide. */

import type { Child } from "./lib/dom.js";
import type * as Wire from "./protocol.js";
import type { TalkLine } from "./protocol.js";
import type { Check } from "./saved/shapes.js";

export type * from "./protocol.js";
export type { ClaimView as Claim, Error as Refusal } from "./protocol.js";
export type { RoomView as Room, RoundView as Round } from "./protocol.js";

type FieldOf<Union> = Union extends unknown ? keyof Union : never;
/** A union on which any member's field can be read: where a member lacks it, it is undefined. */
export type Readable<Union, Field extends PropertyKey = FieldOf<Union>> = Union extends unknown
  ? Union & { [Absent in Exclude<Field, keyof Union>]?: undefined }
  : never;
type WithoutProtocol<Message> = Message extends unknown ? Omit<Message, "protocol"> : never;

export type Command = Readable<Wire.Command>;
export type Notice = Readable<Wire.Notice>;
/** A player may be drawn from their seat. */
export type Player = Wire.Player & Pick<Wire.SeatView, "away">;
/** As it is saved. The session adds the protocol's version when it sends one. */
export type Entrance = WithoutProtocol<Exclude<Wire.ClientMessage, Wire.Act | Wire.Ping>>;
/** Any game's, as a form reads them. */
export type Settings = Wire.Configure["settings"] & Record<string, string | number | boolean>;
export type SettingField = Wire.GameInfo["settings"][number];
export type Replay<Summary = unknown, Setup = Wire.Replay["setup"]> = Omit<
  Wire.Replay,
  "summary" | "setup"
> & { summary: Summary; setup: Setup };
export type BotLevel = Wire.AddBot["level"];
export type Paged = Pick<Wire.RoundList, "page" | "pages">;

/** A refusal by the server, or something that went wrong here. */
export type Problem = Pick<Wire.Error, "code" | "details"> & {
  /** Whose problem it is, on a shared device. */
  about?: string;
};

/** Sends a command, and tells whether the server took it. */
export type Act = (command: Command) => Promise<boolean>;

/** A player on this device who has a part in the round. */
export type Holder<Hand = unknown> = { player: number; hand?: Hand; offers: Command[]; act: Act };

/** Whom the table is waiting for. */
export type Turn = {
  player: number;
  /** When the player's own time runs out. */
  deadline?: number;
  roundEnds?: number;
  /** `key` tells this vote from the round's others, and `command` is the type of its answers. */
  vote?: { key: string; question: string; command: Command["type"] };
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
  turn?: Turn;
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
  turnAt(table: unknown): Turn;
  /** Whether the round shows the talk in its own way, and so needs no panel for it. */
  drawsTalk?(scene: Scene): boolean;
  totals(lobby: unknown): Totals;
  /** The rules as lines to read aloud. There are no settings outside a room. */
  rules(settings?: unknown): string[];
  /** What a host who is alone sends, before starting, to play against bots. */
  againstBots?(level: BotLevel, settings: unknown): Command[];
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
