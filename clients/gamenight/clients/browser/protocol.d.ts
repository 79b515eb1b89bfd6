/** Generated from schemas/protocol.schema.json by `npm run protocol`. */

export type Body =
  | ClientMessage
  | ServerMessage
  | ServerInfo
  | RoundList
  | Replay
  | Standings
  | EveningList
  | DeckList
  | DeckReading;
export type ClientMessage = Create | Join | Claim | Resume | Watch | Act | Ping;
export type Command =
  | Start
  | StartWithoutAway
  | CallOff
  | ChooseGame
  | Configure
  | Reorder
  | AddBot
  | Lock
  | Remove
  | HandOver
  | GiveSeat
  | TakeOver
  | Leave
  | Rename
  | SitOut
  | Skip
  | ApproveClaim
  | RefuseClaim
  | Say
  | SetChat
  | Hide
  | SetTitle
  | SetGoal
  | EndEvening
  | ShareDevice
  | HaveLooked
  | Roll
  | Close
  | UseDeck
  | Ask
  | Answer
  | AskCue
  | AnswerCue
  | Suggest
  | SkipTurn
  | Accuse
  | Pass
  | Vote
  | Guess
  | Pause
  | Unpause;
export type ServerMessage = Welcome | Claiming | View | Update | Notices | Ack | Pong | Error;
export type Notice =
  | PlayerJoined
  | PlayerLeft
  | PresenceChanged
  | HostChanged
  | SeatChangedHands
  | SeatsChanged
  | LockChanged
  | GameChanged
  | SettingsChanged
  | RoundBegan
  | TimeGivenAfresh
  | PlayerRenamed
  | PlayerSatOut
  | PlayerHidden
  | ClaimChanged
  | ChatSaid
  | ChatChanged
  | AllHaveLooked
  | TitleChanged
  | GoalChanged
  | EveningEnded
  | TurnBegan
  | DiceRolled
  | LeversClosed
  | TurnOver
  | BoxResult
  | DeckChanged
  | TurnToAsk
  | AskedAloud
  | AskedInWriting
  | AnswerGiven
  | CueCardAsked
  | CueCardAnswered
  | CueCardDodged
  | VoteOpened
  | VoteCast
  | VoteFailed
  | ClockPaused
  | ClockUnpaused
  | LastCallOpened
  | LastCallPassed
  | KennethResult;

/**
 * Open a room and host it. The same token always gives the same room.
 */
export type Create = {
  type: "create";
  protocol: number;
  /**
   * A seat's secret, made by the client from 16 or more random bytes.
   */
  token: string;
  name: string;
  game: string;
  key?: string;
};
/**
 * Take a seat. The same token always gives the same player, even after they have left.
 *
 * With `ask_first`, a name under which a departed player has totals is refused, so that the
 * client can offer to claim them. So is a name that is a player's but for accents or punctuation.
 */
export type Join = {
  type: "join";
  protocol: number;
  /**
   * A seat's secret, made by the client from 16 or more random bytes.
   */
  token: string;
  name: string;
  room: string;
  ask_first?: boolean;
};
/**
 * Ask that the seat of the player with this name be given to a new token.
 */
export type Claim = {
  type: "claim";
  protocol: number;
  /**
   * A seat's secret, made by the client from 16 or more random bytes.
   */
  token: string;
  name: string;
  room: string;
};
/**
 * Return to the seat that the token opens.
 */
export type Resume = {
  type: "resume";
  protocol: number;
  /**
   * A seat's secret, made by the client from 16 or more random bytes.
   */
  token: string;
  room: string;
};
/**
 * Spectate.
 */
export type Watch = {
  type: "watch";
  protocol: number;
  room: string;
};
/**
 * Give a command. `step` is the `seq` that the player was looking at.
 */
export type Act = {
  type: "act";
  /**
   * Made by the client, unique for its seat.
   */
  id: string;
  step: number;
  command: Command;
};
/**
 * The host starts a round.
 */
export type Start = {
  type: "start";
};
/**
 * The host sits out everyone who is away, and starts a round.
 */
export type StartWithoutAway = {
  type: "start-without-away";
};
/**
 * The host ends the round, with no points and stakes returned.
 */
export type CallOff = {
  type: "call-off";
};
/**
 * Between rounds, the host switches game.
 */
export type ChooseGame = {
  type: "choose-game";
  game: string;
};
/**
 * Between rounds, the host replaces the game's settings, apart from those named in `keep`.
 *
 * A setting that the first release lacked is also kept if the message leaves it out.
 */
export type Configure = {
  type: "configure";
  settings: BoxSettings | KennethSettings;
  /**
   * @maxItems 50
   */
  keep?: string[];
};
export type BoxSettings = {
  type: "box.settings";
  levers: 9 | 10 | 12;
  stake: number;
  move_seconds: number;
  scoring: "digits" | "sum";
  hints: boolean;
};
export type KennethSettings = {
  type: "kenneth.settings";
  minutes: number;
  vote_seconds: number;
  questions: "spoken" | "typed";
  rules: "classic" | "standard";
  shortlist: number;
  suggestions: boolean;
  alias: string;
  cue_cards?: boolean;
  kenneths?: 1 | 2;
};
/**
 * Between rounds, the host lists every seated player, clockwise from seat 1.
 */
export type Reorder = {
  type: "reorder";
  /**
   * @maxItems 20
   */
  order: number[];
};
/**
 * The host seats a bot.
 */
export type AddBot = {
  type: "add-bot";
  level: "casual" | "expert";
};
/**
 * The host closes the room to new players, or opens it.
 */
export type Lock = {
  type: "lock";
  locked: boolean;
};
/**
 * The host removes a player.
 */
export type Remove = {
  type: "remove";
  player: number;
};
/**
 * The host makes another player the host.
 */
export type HandOver = {
  type: "hand-over";
  player: number;
};
/**
 * Between rounds, the host gives an away player's seat and totals to a newcomer.
 */
export type GiveSeat = {
  type: "give-seat";
  player: number;
  newcomer: number;
};
/**
 * Become the host, when the host has left or has been away for a minute.
 */
export type TakeOver = {
  type: "take-over";
};
/**
 * Give up the seat.
 */
export type Leave = {
  type: "leave";
};
/**
 * Between rounds, change your own name.
 */
export type Rename = {
  type: "rename";
  name?: string;
};
/**
 * Stay out of the next deals, or come back in. The host can do it for someone who is away.
 */
export type SitOut = {
  type: "sit-out";
  player: number;
  out: boolean;
};
/**
 * The host ends the wait for a player who is away, as if their time had run out.
 */
export type Skip = {
  type: "skip";
  player: number;
};
/**
 * Agree that a claimant is the player whom they say they are.
 */
export type ApproveClaim = {
  type: "approve-claim";
  claim: number;
};
/**
 * Turn a claim down, or veto it.
 */
export type RefuseClaim = {
  type: "refuse-claim";
  claim: number;
};
/**
 * Chat.
 */
export type Say = {
  type: "say";
  text?: string;
};
/**
 * The host turns chat on or off.
 */
export type SetChat = {
  type: "set-chat";
  on: boolean;
};
/**
 * The host has a label replace a player's name and all that they typed, for good.
 */
export type Hide = {
  type: "hide";
  player: number;
};
/**
 * Between rounds, the host names the room. No text takes its title away.
 */
export type SetTitle = {
  type: "set-title";
  text?: string;
};
/**
 * Between rounds, the host sets what ends this evening and the next ones, or no goal.
 */
export type SetGoal = {
  type: "set-goal";
  goal?: Goal;
};
/**
 * The evening ends after `count` rounds, or as soon as someone has `count` wins.
 */
export type Goal = {
  kind: "rounds" | "wins";
  count: number;
};
/**
 * Between rounds, the host closes the evening. The next round begins another.
 */
export type EndEvening = {
  type: "end-evening";
};
/**
 * Say whether other seats use this seat's device. A client sends it unasked.
 */
export type ShareDevice = {
  type: "share-device";
  shared: boolean;
};
/**
 * On a shared device, say that this seat has seen its secret.
 */
export type HaveLooked = {
  type: "looked";
};
/**
 * Roll one die or two.
 */
export type Roll = {
  type: "box.roll";
  dice: 1 | 2;
};
/**
 * Close open levers that add up to the roll.
 */
export type Close = {
  type: "box.close";
  /**
   * @maxItems 12
   */
  levers: number[];
};
/**
 * Between rounds, the host replaces the room's deck. No locations means the standard deck.
 */
export type UseDeck = {
  type: "kenneth.use-deck";
  locations?: Location[];
};
/**
 * A location and its roles. `builtin` tells clients to translate them.
 */
export type Location = {
  name: string;
  roles?: string[];
  builtin?: boolean;
};
/**
 * Ask a player a question. It has text when questions are typed.
 *
 * With cue cards it is only for a client that does not know them, and passes the turn.
 */
export type Ask = {
  type: "kenneth.ask";
  player: number;
  text?: string;
};
/**
 * Answer a typed question. It leaves a cue card unanswered, whatever its text.
 */
export type Answer = {
  type: "kenneth.answer";
  text?: string;
};
/**
 * Ask a player one of the cue cards on offer, by its place in the setup's list.
 */
export type AskCue = {
  type: "kenneth.ask-cue";
  player: number;
  card: number;
};
/**
 * Pick one of the cue card's answers, counting from 0.
 */
export type AnswerCue = {
  type: "kenneth.answer-cue";
  answer: number;
};
/**
 * Get an idea for a question. It arrives on the asker's card.
 */
export type Suggest = {
  type: "kenneth.suggest";
};
/**
 * The host moves a stuck turn to ask one seat on.
 */
export type SkipTurn = {
  type: "kenneth.skip-turn";
};
/**
 * Put a suspect up for vote.
 */
export type Accuse = {
  type: "kenneth.accuse";
  suspect: number;
};
/**
 * Under classic rules, give up the last accusation.
 */
export type Pass = {
  type: "kenneth.pass";
};
/**
 * Say whether the suspect is Kenneth.
 */
export type Vote = {
  type: "kenneth.vote";
  agree: boolean;
};
/**
 * Kenneth names the location, by its place in the round's list, counting from 0.
 */
export type Guess = {
  type: "kenneth.guess";
  location: number;
};
/**
 * The host stops the clock.
 */
export type Pause = {
  type: "kenneth.pause";
};
/**
 * The host starts the clock again.
 */
export type Unpause = {
  type: "kenneth.unpause";
};
/**
 * Ask for a pong.
 */
export type Ping = {
  type: "ping";
};
/**
 * The socket is in the room, and a view follows.
 *
 * `public_url` is the server's address for invite links, where it differs from the one dialled.
 */
export type Welcome = {
  type: "welcome";
  protocol: number;
  room: string;
  public_url?: string;
};
/**
 * How a claim stands, for its claimant. A welcome or an error ends it.
 *
 * `approvers` has the names of the claim's approvers, since the claimant is shown no seats.
 */
export type Claiming = {
  type: "claiming";
  now: number;
  claim: ClaimView;
  approvers?: string[];
  locked?: boolean;
};
/**
 * Someone on another device says that they are `player`.
 *
 * While `asking`, the seat's own device is asked. While `waiting`, the `approvers` are, and with
 * none it is granted after a minute unless the room is locked. In the `countdown`, anyone seated
 * can veto. The first and the last stage end at `until`. With `holds_time`, the player's own time
 * limit is waiting.
 */
export type ClaimView = {
  number: number;
  player: number;
  name: string;
  stage: "asking" | "countdown" | "waiting";
  until?: number;
  approvers?: number[];
  holds_time?: boolean;
};
/**
 * All that the viewer may see. It replaces whatever came before, even with a lower `seq`.
 *
 * `controls` are the commands open to the viewer apart from moves. A spectator has no `you`.
 */
export type View = {
  type: "view";
  seq: number;
  now: number;
  room: RoomView;
  you?: number;
  controls?: Command[];
  round?: RoundView;
  notices?: Notice[];
  ack?: string;
  talk?: TalkLine[];
};
/**
 * `seats` run clockwise from seat 1. `departed` names the latest 20 who left with totals.
 *
 * `needs` counts the players still missing for a round. `crowded` says that there are more than
 * the game advises. `evening` is tonight's. One that is over stays until the next round starts.
 */
export type RoomView = {
  code: string;
  game: string;
  host: number | null;
  seats: SeatView[];
  lobby: BoxLobby | KennethLobby;
  finished_rounds: number;
  departed?: Player[];
  locked?: boolean;
  needs?: number;
  crowded?: boolean;
  claims?: ClaimView[];
  chat_off?: boolean;
  title?: string;
  goal?: Goal;
  evening?: Evening;
  advice?: Advice[];
};
/**
 * A bot is `sitting_out` while the game, as it is set, has no part for bots.
 */
export type SeatView = {
  id: number;
  name: string;
  bot?: "casual" | "expert";
  away?: boolean;
  sitting_out?: boolean;
  shared?: boolean;
};
/**
 * `unlisted_chips` belong to those who left too long ago to be in `totals`.
 */
export type BoxLobby = {
  type: "box.lobby";
  settings: BoxSettings;
  totals: BoxTotal[];
  pot: number;
  unlisted_chips?: number;
};
export type BoxTotal = {
  player: number;
  won: number;
  shut: number;
  chips: number;
};
export type KennethLobby = {
  type: "kenneth.lobby";
  settings: KennethSettings;
  totals: KennethTotal[];
  deck_size: number;
};
export type KennethTotal = {
  player: number;
  points: number;
};
export type Player = {
  id: number;
  name: string;
  bot?: "casual" | "expert";
};
/**
 * `began` and `ended` are those of its first and latest round. Until it is `over`, its
 * `winners` only lead. `deciding_round` is the last that one of them won.
 *
 * `rounds` leaves out those that were called off. Only the history's routes give `awards`.
 */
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
/**
 * A row of a table. Equal players share a `place`, and the next is left out: 1, 1, 3.
 *
 * Where players have one name, as when one joined after another had left, `namesake` numbers them.
 */
export type Standing = {
  id: number;
  name: string;
  place: number;
  rounds: number;
  wins: number;
  bot?: "casual" | "expert";
  namesake?: number;
};
/**
 * `award.KIND` in the catalogue names it, and `award.KIND.why` words its `value` and `of`.
 */
export type Award = {
  kind: string;
  names: string[];
  value: number;
  of?: number;
};
/**
 * What the game has to say of the next round, worded by `advice.TOPIC` in the catalogue.
 *
 * With `settings`, the host is offered to configure them, as `advice.TOPIC.accept`.
 */
export type Advice = {
  topic: string;
  count?: number;
  settings?: BoxSettings | KennethSettings;
};
/**
 * The round in play, or the one just finished. `actions` are the viewer's legal moves.
 *
 * Those of its `players` who have `left` take no more part in it, even if they come back.
 */
export type RoundView = {
  number: number;
  players: Player[];
  setup: BoxSetup | KennethSetup;
  table: BoxPlaying | BoxOver | KennethPlaying | KennethOver;
  over?: boolean;
  hand?: Card;
  actions?: Command[];
  left?: number[];
  looking?: Looking;
};
export type BoxSetup = {
  type: "box.setup";
  settings: BoxSettings;
  order: number[];
};
export type KennethSetup = {
  type: "kenneth.setup";
  settings: KennethSettings;
  locations: Term[];
  cue_cards?: CueCard[];
};
/**
 * A piece of game content. Built-in content is English, which clients translate.
 */
export type Term = {
  text: string;
  builtin?: boolean;
};
export type CueCard = {
  question: Term;
  /**
   * @minItems 3
   * @maxItems 3
   */
  answers: [Term, Term, Term];
};
/**
 * A turn in progress. `dice` is empty until the player rolls. `hints` come best first.
 */
export type BoxPlaying = {
  type: "box.playing";
  player: number;
  /**
   * @maxItems 12
   */
  open: number[];
  /**
   * @maxItems 2
   */
  dice?: number[];
  scores?: {
    [k: string]: number;
  };
  to_beat?: number;
  last?: LastTurn;
  left?: number[];
  deadline?: number;
  hints?: Option[];
};
/**
 * How the latest turn ended. It stays on the table until the next player rolls.
 */
export type LastTurn = {
  player: number;
  /**
   * @maxItems 12
   */
  open: number[];
  /**
   * @maxItems 2
   */
  dice: number[];
  ending: "left" | "shut" | "stuck" | "timed-out";
};
/**
 * A move, and the odds once it is made.
 */
export type Option = {
  move: Roll | Close;
  odds: Odds;
  best: boolean;
};
/**
 * What a position is worth. Each figure assumes best play for that aim.
 */
export type Odds = {
  shut_chance: number;
  expected_score: number;
  beat_chance: number | null;
};
/**
 * The round's result. `chips` is what each player gained or lost by it.
 */
export type BoxOver = {
  type: "box.over";
  ending: "called-off" | "deserted" | "lowest" | "shut";
  winners: number[];
  scores: {
    [k: string]: number;
  };
  chips: {
    [k: string]: number;
  };
  last?: LastTurn;
  left?: number[];
};
/**
 * A round in play. `turn` asks next, after giving an answer if `answering`.
 *
 * With cue cards, `offer` is what `turn` may ask, and `cues` is the evidence, oldest first. `talk`
 * then only repeats an open question in English, for a client that does not know cue cards.
 * `to_ask` is whom they may ask, starting with whoever has gone longest without a question.
 *
 * `guess_barred` tells everyone that Kenneth cannot guess now, so that all screens look alike.
 */
export type KennethPlaying = {
  type: "kenneth.playing";
  clock: Clock;
  turn: number;
  asked_by?: number;
  answering?: boolean;
  talk?: Exchange[];
  have_accused?: number[];
  left?: number[];
  ballot?: Ballot;
  last_call?: LastCall;
  guess_barred?: boolean;
  offer?: number[];
  cues?: Cue[];
  to_ask?: number[];
};
/**
 * Running, it has `ends_at`. Standing still, it has `left_ms`.
 */
export type Clock = {
  ends_at?: number;
  left_ms?: number;
  paused?: boolean;
};
/**
 * A typed question, and its answer once given.
 */
export type Exchange = {
  asker: number;
  player: number;
  question: string;
  answer?: string;
};
/**
 * A vote going round. The first of `waiting` votes now.
 *
 * With two Kenneths it survives one no, which is then in `refused`.
 */
export type Ballot = {
  accuser: number;
  suspect: number;
  agreed: number[];
  waiting: number[];
  deadline: number;
  refused?: number[];
};
/**
 * Under classic rules, whose last accusation it is.
 */
export type LastCall = {
  player: number;
  deadline: number;
};
/**
 * A cue card that was asked, by its place in the setup's list, and any answer to it.
 */
export type Cue = {
  asker: number;
  player: number;
  card: number;
  answer?: number;
};
/**
 * The reveal. With two, `kenneths` has both, and `kenneth` is the one concerned or the first.
 *
 * `first_accuser` got the extra point under classic rules, though the last vote was not theirs.
 */
export type KennethOver = {
  type: "kenneth.over";
  outcome: "called-off" | "caught" | "clock" | "framed" | "guessed-right" | "guessed-wrong";
  kenneth: number;
  location: Term;
  roles: {
    [k: string]: Role;
  };
  points: {
    [k: string]: number;
  };
  accuser?: number;
  suspect?: number;
  guess?: Term;
  kenneths?: number[];
  first_accuser?: number;
  cues?: Cue[];
  has_review?: boolean;
};
/**
 * A role. A repeat has a number from 2 up, shown after the name.
 */
export type Role = {
  name: Term;
  number?: number;
};
/**
 * A player's secret. Kenneth's card has no location.
 */
export type Card = {
  type: "kenneth.card";
  location?: Term;
  role?: Role;
  suggestion?: Term;
};
/**
 * The round waits for these players on shared devices to see their hands, or `until` then.
 */
export type Looking = {
  players: number[];
  until: number;
};
export type PlayerJoined = {
  type: "joined";
  name: string;
};
export type PlayerLeft = {
  type: "left";
  name: string;
  removed: boolean;
};
export type PresenceChanged = {
  type: "presence";
  name: string;
  away: boolean;
};
export type HostChanged = {
  type: "host-changed";
  name: string;
};
export type SeatChangedHands = {
  type: "seat-given";
  name: string;
  newcomer: string;
};
export type SeatsChanged = {
  type: "reordered";
  order: number[];
};
export type LockChanged = {
  type: "locked";
  locked: boolean;
};
export type GameChanged = {
  type: "game-chosen";
  game: string;
};
export type SettingsChanged = {
  type: "configured";
};
export type RoundBegan = {
  type: "round-began";
  number: number;
  game: string;
};
export type TimeGivenAfresh = {
  type: "time-renewed";
  name: string;
};
export type PlayerRenamed = {
  type: "renamed";
  was: string;
  name: string;
};
export type PlayerSatOut = {
  type: "sat-out";
  name: string;
  out: boolean;
};
/**
 * `name` is the label. A client drops whatever it has kept of earlier notices.
 */
export type PlayerHidden = {
  type: "hidden";
  name: string;
};
export type ClaimChanged = {
  type: "claim";
  name: string;
  outcome: "backed" | "granted" | "lapsed" | "opened" | "refused";
};
export type ChatSaid = {
  type: "said";
  player: number;
  name: string;
  text: string;
};
export type ChatChanged = {
  type: "chat-set";
  on: boolean;
};
export type AllHaveLooked = {
  type: "all-looked";
};
export type TitleChanged = {
  type: "title-set";
  title: string;
  has_title: boolean;
};
export type GoalChanged = {
  type: "goal-set";
  kind: "none" | "rounds" | "wins";
  count?: number;
};
export type EveningEnded = {
  type: "evening-ended";
  winners: string[];
  was_won: boolean;
};
export type TurnBegan = {
  type: "box.turn-began";
  player: number;
};
export type DiceRolled = {
  type: "box.rolled";
  player: number;
  /**
   * @maxItems 2
   */
  dice: number[];
};
export type LeversClosed = {
  type: "box.closed";
  player: number;
  /**
   * @maxItems 12
   */
  levers: number[];
};
export type TurnOver = {
  type: "box.turn-over";
  player: number;
  score: number;
  ending: "left" | "shut" | "stuck" | "timed-out";
};
export type BoxResult = {
  type: "box.result";
  ending: "called-off" | "deserted" | "lowest" | "shut";
  winners: number[];
};
export type DeckChanged = {
  type: "kenneth.deck-changed";
  count: number;
};
export type TurnToAsk = {
  type: "kenneth.turn-to-ask";
  player: number;
};
export type AskedAloud = {
  type: "kenneth.asked-aloud";
  asker: number;
  player: number;
};
export type AskedInWriting = {
  type: "kenneth.asked";
  asker: number;
  player: number;
  text: string;
};
export type AnswerGiven = {
  type: "kenneth.answered";
  player: number;
  text: string;
};
export type CueCardAsked = {
  type: "kenneth.cue-asked";
  asker: number;
  player: number;
  question: Term;
};
export type CueCardAnswered = {
  type: "kenneth.cue-answered";
  player: number;
  answer: Term;
};
export type CueCardDodged = {
  type: "kenneth.cue-dodged";
  player: number;
};
export type VoteOpened = {
  type: "kenneth.accused";
  accuser: number;
  suspect: number;
};
export type VoteCast = {
  type: "kenneth.voted";
  player: number;
  vote: "no" | "silent" | "yes";
};
export type VoteFailed = {
  type: "kenneth.vote-failed";
  suspect: number;
  time_is_up?: boolean;
};
export type ClockPaused = {
  type: "kenneth.paused";
};
export type ClockUnpaused = {
  type: "kenneth.unpaused";
};
export type LastCallOpened = {
  type: "kenneth.last-call";
  player: number;
};
export type LastCallPassed = {
  type: "kenneth.passed";
  player: number;
};
/**
 * With a `pair` of Kenneths, `other` is the one who is not `kenneth`.
 */
export type KennethResult = {
  type: "kenneth.result";
  outcome: "called-off" | "caught" | "clock" | "framed" | "guessed-right" | "guessed-wrong";
  alias: string;
  kenneth: number;
  location: Term;
  suspect?: number;
  guess?: Term;
  pair?: boolean;
  other?: number;
};
/**
 * One thing said. A question is put `to` a player. `round` is the one in play, if any was.
 */
export type TalkLine = {
  seq: number;
  at: number;
  player: number;
  name: string;
  text: string;
  kind?: "answer" | "chat" | "question";
  to?: number;
  round?: number;
};
/**
 * A move. It replaces the round's table, hand and actions, and adds to the view's `talk`.
 */
export type Update = {
  type: "update";
  seq: number;
  table: BoxPlaying | BoxOver | KennethPlaying | KennethOver;
  notices?: Notice[];
  hand?: Card;
  actions?: Command[];
  ack?: string;
  talk?: TalkLine[];
};
/**
 * Something such as chat happened. It changes the view's `seq`, and adds to its `talk`.
 */
export type Notices = {
  type: "notices";
  seq: number;
  notices: Notice[];
  talk?: TalkLine[];
};
/**
 * The command is stored. Sent when no view or update carries the `ack`.
 */
export type Ack = {
  type: "ack";
  id: string;
};
/**
 * The server is there, and this is its time.
 */
export type Pong = {
  type: "pong";
  now: number;
};
/**
 * A refusal. `id` names the command, and `details` fill the blanks in the code's sentence.
 *
 * With `retry_ms`, the refusal is not final: send the same message again after that long.
 */
export type Error = {
  type: "error";
  code: string;
  id?: string;
  details?: {
    [k: string]: string | number;
  };
  retry_ms?: number;
};
/**
 * `languages` maps each language code to the language's own name for itself.
 */
export type ServerInfo = {
  version: string;
  protocol: number;
  needs_create_key: boolean;
  games: GameInfo[];
  languages: {
    [k: string]: string;
  };
  ssh_command?: string;
  install_from?: string;
};
export type GameInfo = {
  id: string;
  has_bots: boolean;
  settings: (ChoiceField | NumberField | SwitchField | TextField)[];
};
export type ChoiceField = {
  type: "choice";
  name: string;
  choices: (number | string)[];
};
export type NumberField = {
  type: "number";
  name: string;
  least: number;
  most: number;
};
export type SwitchField = {
  type: "switch";
  name: string;
};
export type TextField = {
  type: "text";
  name: string;
};
/**
 * Rounds in the order of play. Where there are several `pages`, the first has the newest.
 */
export type RoundList = {
  room: string;
  rounds: RoundListing[];
  page?: number;
  pages?: number;
};
/**
 * A finished round in brief. `result` is the notice that ended it.
 */
export type RoundListing = {
  number: number;
  game: string;
  players: Player[];
  ended_at: number;
  result: Notice;
};
/**
 * One finished round, complete in itself. `evening` numbers the evening that it counts for.
 *
 * A called-off round has none, and nor has an export from before there were evenings.
 */
export type Replay = {
  version: number;
  room: string;
  number: number;
  game: string;
  players: Player[];
  setup: BoxSetup | KennethSetup;
  /**
   * @minItems 1
   */
  frames: [Frame, ...Frame[]];
  summary: BoxSummary | KennethSummary;
  talk?: TalkLine[];
  evening?: number;
};
/**
 * The round after one move. `hands` holds those that changed, so the first frame has all.
 */
export type Frame = {
  at: number;
  table: BoxPlaying | BoxOver | KennethPlaying | KennethOver;
  notices?: Notice[];
  hands?: {
    [k: string]: Card;
  };
};
export type BoxSummary = {
  type: "box.summary";
  levers: number;
  scoring: "digits" | "sum";
  ending: "called-off" | "deserted" | "lowest" | "shut";
  winners: string[];
  chips: {
    [k: string]: number;
  };
  turns: TurnSummary[];
};
export type TurnSummary = {
  player: string;
  score: number;
  ending: "called-off" | "left" | "shut" | "stuck" | "timed-out";
  moves: MoveSummary[];
  review: Review;
};
export type MoveSummary = {
  /**
   * @maxItems 2
   */
  dice: number[];
  /**
   * @maxItems 12
   */
  closed: number[];
};
/**
 * One turn against perfect play: `luck + skill == expected_score - score`.
 *
 * `odds` holds the start of the turn and then the position after each of its moves.
 * `cut_short` is there if the player ran out of time or left, or the round was called off.
 */
export type Review = {
  expected_score: number;
  luck: number;
  skill: number;
  to_beat: number | null;
  decisions: Decision[];
  odds: Odds[];
  cut_short: CutShort | null;
};
/**
 * A choice between two or more moves, beside the best one.
 *
 * `cost` is the expected points that it gave away against the move that expects fewest, which
 * need not be `best`. `chance_cost` is the chance to beat the score on the table that it gave
 * away. `move` counts the turn's rolls from 1; `dice` is empty for a choice of dice.
 */
export type Decision = {
  move: number;
  /**
   * @maxItems 12
   */
  open: number[];
  /**
   * @maxItems 2
   */
  dice: number[];
  chosen: Option;
  best: Option;
  cost: number;
  chance_cost: number | null;
  mistake: boolean;
};
/**
 * A turn that was not played out: `luck + skill + unplayed` is its distance from the expected.
 *
 * `luck` and `skill` cover only the throws and choices made. `unplayed` is what stopping cost.
 */
export type CutShort = {
  luck: number;
  skill: number;
  unplayed: number;
};
export type KennethSummary = {
  type: "kenneth.summary";
  kenneth: string;
  location: string;
  roles: {
    [k: string]: string;
  };
  points: {
    [k: string]: number;
  };
  ending: "called-off" | "clock" | "guessed" | "indicted";
  accuser?: string;
  suspect?: string;
  guess?: string;
  kenneths?: string[];
  review?: KennethReview;
};
/**
 * A cue-card round, answer by answer. The last two are places in `answers`, counting from 0.
 *
 * `gave_place_away` taught Kenneth most, and `gave_kenneth_away` cast most suspicion on Kenneth.
 * Either is None if no answer did much of that.
 */
export type KennethReview = {
  start: Belief;
  answers: ReviewedAnswer[];
  gave_place_away: number | null;
  gave_kenneth_away: number | null;
};
/**
 * What could be worked out at one moment, by someone who reasons as the expert bots do.
 *
 * `location_chance` is what Kenneth could give the true location, and `location_rank` its place
 * among the likeliest. `suspicion` is each player's chance of being Kenneth, to an onlooker who
 * knows the location.
 */
export type Belief = {
  location_chance: number;
  location_rank: number;
  suspicion: {
    [k: string]: number;
  };
};
export type ReviewedAnswer = {
  asker: string;
  player: string;
  question: Term;
  answer: Term;
  after: Belief;
  expected?: Term;
};
/**
 * Everyone who has finished a round, by most rounds won.
 */
export type Standings = {
  room: string;
  rounds: number;
  evenings: number;
  players: Career[];
  plot: Plot;
  page: number;
  pages: number;
  title?: string;
};
/**
 * A player's rounds of all time.
 */
export type Career = {
  id: number;
  name: string;
  place: number;
  rounds: number;
  wins: number;
  bot?: "casual" | "expert";
  namesake?: number;
  stats?: Stat[];
};
/**
 * One of a game's figures about a player. `stat.NAME` in the catalogue labels it.
 *
 * With `of`, it is so many out of so many. A `signed` one can fall on either side of 0.
 */
export type Stat = {
  name: string;
  value: number;
  of?: number;
  signed?: boolean;
};
/**
 * The leaders' wins over time: each line has a figure for each of `rounds` and `times`.
 *
 * The points start before the first round, and are evenly spaced in rounds, but for the last.
 */
export type Plot = {
  rounds?: number[];
  times?: number[];
  lines?: PlotLine[];
};
export type PlotLine = {
  id: number;
  name: string;
  wins: number[];
};
/**
 * The newest evening comes first.
 */
export type EveningList = {
  room: string;
  evenings: Evening[];
  page: number;
  pages: number;
};
export type DeckList = {
  decks: Deck[];
};
/**
 * A deck that the server offers. A built-in deck's name is a term to translate.
 */
export type Deck = {
  name: string;
  locations: Location[];
  builtin?: boolean;
};
/**
 * What was understood from a file, and what the host should know about it.
 */
export type DeckReading = {
  locations: Location[];
  warnings?: Error[];
  reading?: string;
  others?: string[];
};
