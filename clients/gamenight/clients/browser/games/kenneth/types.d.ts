/** Kenneth's part of the protocol, by the names that it has here. */

import type { Card, Cue, CueCard } from "../../protocol.js";
import type { KennethLobby, KennethPlaying, KennethSetup } from "../../protocol.js";
import type { Holder, Scene } from "../../types.js";

export type {
  Ballot,
  Belief,
  Card,
  Cue,
  CueCard,
  Deck,
  DeckReading,
  KennethLobby as Lobby,
  KennethOver as Over,
  KennethPlaying as Playing,
  KennethReview as Review,
  KennethSettings as Settings,
  KennethSetup as Setup,
  KennethSummary as Summary,
  Location,
  ReviewedAnswer,
  Role,
} from "../../protocol.js";

/** A cue with its card's words, and its number in the round, from 1. */
export type Exchange = Cue & CueCard & { number: number };

export type KennethHolder = Holder<Card>;
export type KennethScene<Table = KennethPlaying> = Scene<KennethSetup, Table, Card, KennethLobby>;
