/** Kenneth on a television: the players round a table, the vote going round it, and the reveal. */

/** @import { Player, Term } from "../../types.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Broadcast } from "../../television/types.js" */
/** @import { Ballot, KennethScene, Over } from "./types.js" */
import { h } from "../../lib/dom.js";
import { language, signed, t, tell, translate } from "../../lib/words.js";
import { region, spare } from "../../television/fit.js";
import { talkRegion, tile, tiles } from "../../television/parts.js";
import { remarks } from "../../ui/parts.js";
import { timeLimit } from "../../ui/turn.js";
import { roleName } from "./card.js";
import { answerList, exchangesIn } from "./evidence.js";
import { extraPoint, kennethsOf, resultInWords, secrets } from "./reveal.js";
import {
  hasCueCards,
  isAwaited,
  isTyped,
  pairBadge,
  standing,
  timeLeft,
  turnInWords,
} from "./round.js";
import { caseRegion, evidenceRegion, kennethsAnswers } from "./television-evidence.js";

const VOTE_NEWS = ["kenneth.voted", "kenneth.vote-failed"];
const HURRY_MS = 30_000;
const MOST_NAMED = 4;

/** @type {Broadcast} */
export const broadcast = {
  tells: [
    ...VOTE_NEWS,
    ...["asked", "answered", "turn-to-ask", "last-call", "result"].map((type) => `kenneth.${type}`),
    ...["kenneth.cue-asked", "kenneth.cue-answered"],
  ],

  /** @param {KennethScene} scene */
  round: (scene) => [
    ring(scene, scene.table.ballot ? vote(scene, scene.table.ballot) : questioning(scene)),
    beside(scene),
  ],

  /** @param {KennethScene} scene */
  drawsTalk: (scene) => isTyped(scene) && !scene.table.ballot,

  /** @param {KennethScene<Over>} scene */
  result: (scene) => [unmasking(scene), castRegion(scene)],
};

/** A vote has the whole stage, unless there are cue cards to judge the suspect by. @param {KennethScene} scene */
function beside(scene) {
  const { ballot } = scene.table;
  if (hasCueCards(scene)) return ballot ? caseRegion(scene, ballot.suspect) : evidenceRegion(scene);
  if (ballot) return null;
  return h(
    "div.kenneth-side",
    {},
    isTyped(scene) && talkRegion(scene.talk.lines, 1.5),
    locationsRegion(scene.setup.locations, isTyped(scene)),
  );
}

/** The seats, clockwise from the top left, round a table with `middle` on it. @param {KennethScene} scene @param {Child} middle */
function ring(scene, middle) {
  const { ballot } = scene.table;
  const seats = scene.players.map((player) => seat(scene, player));
  // Names are wide and low, so a side of the table seats more of them than its head does.
  const aSide = seats.length < 7 ? 0 : Math.floor(seats.length * 0.3);
  const atEnds = seats.length - 2 * aSide;
  const counts = { head: Math.ceil(atEnds / 2), right: aSide, tail: atEnds >> 1, left: aSide };
  return region(
    "section.ring",
    {
      most: aSide && !ballot ? 1.3 : 1.6,
      class: ballot && "balloting",
      "aria-label": t("room.seats"),
    },
    Object.entries(counts).map(([side, count]) => h(`ol.${side}`, {}, seats.splice(0, count))),
    middle,
  );
}

/** @param {KennethScene} scene @param {Player} player */
function seat(scene, player) {
  const [state, words] = standing(scene.table, player.id);
  const props = { class: isAwaited(scene, player.id) ? "awaited" : state };
  return tile(player, props, remarks(player, words));
}

/** The clock, and whom the table waits for. @param {KennethScene} scene */
function questioning(scene) {
  const { table, looking, notices, now } = scene;
  const { ends_at, paused } = table.clock;
  const { last_call } = table;
  const latest = exchangesIn(scene).at(-1);
  const hasFailed = notices.some(({ type }) => type === "kenneth.vote-failed");
  const clock = last_call
    ? timeLimit(scene, last_call.player, last_call.deadline)
    : timeLeft(scene);
  return region(
    "div.baize.felt",
    { key: "questions", most: 2 },
    h("p.big-clock", { class: ends_at && ends_at - now < HURRY_MS && "hurry" }, clock),
    paused || looking.length ? h("p.badge", {}, t("kenneth.paused")) : pairBadge(scene),
    h("h2", {}, prompt(scene)),
    latest &&
      !last_call &&
      !hasFailed && [h("p.posed", {}, translate(latest.question)), answerList(latest, spare())],
    hasFailed && h("p.acquittal", {}, tell(notices.filter(({ type }) => VOTE_NEWS.includes(type)))),
  );
}

/** @param {KennethScene} scene */
function prompt({ table, looking }) {
  if (looking.length > MOST_NAMED) return t("television.kenneth.looking");
  if (looking.length) return t("room.looking", { players: looking });
  return table.last_call ? t("notice.kenneth.last-call", table.last_call) : turnInWords(table);
}

/** @param {KennethScene} scene @param {Ballot} ballot */
function vote(scene, ballot) {
  const { accuser, agreed, refused = [], waiting, deadline } = ballot;
  const [player] = waiting;
  const ayes = new Set([accuser, ...agreed]);
  const pip = (/** @type {number} */ id) =>
    h("i", { key: id, class: standing(scene.table, id)[0] });
  return region(
    "div.baize.felt",
    { key: "vote", most: 2, least: 1.2 },
    h("h2.charge", {}, t("kenneth.ballot", ballot)),
    h("p.pips", { "aria-hidden": true }, [...ayes, ...refused, ...waiting].map(pip)),
    refused.length > 0 && h("p.acquittal", spare(), t("television.kenneth.one-more-no")),
    h("p", {}, t("kenneth.voting-now", { player }), " ", timeLimit(scene, player, deadline)),
  );
}

/**
 * Part of the list would mislead, so it is all of them or only their number.
 * @param {Term[]} locations @param {boolean} isLow whether it shares its height with the talk
 */
function locationsRegion(locations, isLow) {
  const count = locations.length;
  const [mostInOne, mostInTwo] = isLow ? [6, 16] : [10, 36];
  const item = (/** @type {Term} */ term) => h("li", { dir: "auto" }, translate(term));
  return region(
    "section.board.places",
    // A list that gave up its room in one language gets it back to try the next.
    { key: language, most: 1.4 },
    h("h2", {}, t("kenneth.deck-size", { count })),
    h(
      "ul",
      { ...spare(), vars: { columns: count > mostInTwo ? 3 : count > mostInOne ? 2 : 1 } },
      locations.map(item),
    ),
    h("p.aside-note.instead", {}, t("television.kenneth.on-phones")),
  );
}

/** @param {KennethScene<Over>} scene */
function unmasking(scene) {
  const { table, setup } = scene;
  const { alias } = setup.settings;
  return region(
    "section.unmasking.felt",
    { most: 1.9 },
    h("h2.fanfare", {}, t("television.kenneth.outcome", { outcome: table.outcome, alias })),
    h("div.both-cards", spare(), secrets(scene, "p.turned")),
    h("p.epilogue", {}, resultInWords(scene)),
    extraPoint(table),
    kennethsAnswers(scene),
  );
}

/** Everyone's role and points. @param {KennethScene<Over>} scene */
function castRegion({ table, players, setup }) {
  const member = (/** @type {Player} */ player) => {
    const isKenneth = kennethsOf(table).includes(player.id);
    const role = table.roles[player.id];
    const points = table.points[player.id] ?? 0;
    return tile(
      player,
      { class: isKenneth ? "accused" : points > 0 && "agreed" },
      isKenneth
        ? h("small", {}, setup.settings.alias)
        : role && h("small", spare(), roleName(role)),
      h("strong", {}, signed(points)),
    );
  };
  return region(
    "section.cast",
    {
      most: 1.6,
      vars: { rows: Math.ceil(players.length / 2) + 1 },
      "aria-label": t("kenneth.points"),
    },
    tiles(players.map(member), 2),
  );
}
