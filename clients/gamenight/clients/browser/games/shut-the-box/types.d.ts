/** Shut the Box's part of the protocol, by the names that it has here. */

import type {
  BoxLobby,
  BoxOver,
  BoxPlaying,
  BoxSetup,
  Option as WireOption,
} from "../../protocol.js";
import type { Readable, Scene } from "../../types.js";

export type {
  BoxLobby as Lobby,
  BoxOver as Over,
  BoxPlaying as Playing,
  BoxSettings as Settings,
  BoxSetup as Setup,
  BoxSummary as Summary,
  Decision,
  Odds,
  Review,
  TurnSummary as Turn,
} from "../../protocol.js";

export type Move = Readable<WireOption["move"]>;
export type Option = Omit<WireOption, "move"> & { move: Move };
export type Table = BoxPlaying | BoxOver;
export type BoxScene = Scene<BoxSetup, Table, undefined, BoxLobby>;
