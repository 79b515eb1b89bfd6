/** A round in play. Each part keeps its place and height, whatever is happening. */

/** @import { Player } from "../../types.js" */
/** @import { Ballot, KennethScene, Playing } from "./types.js" */
import { gameFile } from "../../games.js";
import { h, redraw } from "../../lib/dom.js";
import { t, translate } from "../../lib/words.js";
import { commandButton, commandButtons, giveOnce, labelOf, offered } from "../../ui/commands.js";
import { lazy, withSheet } from "../../ui/lazy.js";
import { countdown, minutesAndSeconds, nameplate, news, panel } from "../../ui/parts.js";
import { nextToLook, timeLimit, turnSight, youRemark, yourTurn } from "../../ui/turn.js";
import { accuseButton, boldMoves, passing } from "./bold-moves.js";
import { card, isWordy, openCard, roleName } from "./card.js";
import { canCross, crossedPlayers } from "./crossings.js";
import { locationsPanel } from "./locations.js";

const typing = lazy(() =>
  withSheet(import("./questions.js"), gameFile("kenneth/questions", "css")),
);

const lowScreen = matchMedia("(max-height: 42rem)");
lowScreen.addEventListener("change", redraw);

const SHOWN_ELSEWHERE = ["asked", "answered", "cue-asked", "cue-answered", "last-call"].map(
  (type) => `kenneth.${type}`,
);

/** The player whom the table is waiting for. @param {Playing} table */
export const awaited = ({ ballot, last_call, turn }) =>
  ballot?.waiting[0] ?? last_call?.player ?? turn;

/** While cards are passed round, it waits for all who have yet to look. @param {KennethScene} scene @param {number} player */
export const isAwaited = ({ table, looking }, player) =>
  looking.length ? looking.includes(player) : awaited(table) === player;

/** Who is to ask or to answer. @param {Playing} table */
export const turnInWords = ({ answering, turn: player }) =>
  t(answering ? "kenneth.answering" : "notice.kenneth.turn-to-ask", { player });

/** @param {Pick<KennethScene, "setup">} scene */
export const hasCueCards = ({ setup }) => Boolean(setup.cue_cards?.length);

/** @param {KennethScene} scene */
export const isTyped = (scene) => scene.setup.settings.questions === "typed" && !hasCueCards(scene);

/** The notices that no other part of the screen stands for. @param {KennethScene} scene */
export const untold = ({ notices }) =>
  notices.filter(({ type }) => !SHOWN_ELSEWHERE.includes(type));

/** @param {KennethScene} scene */
export function inPlay(scene) {
  const { table, players, live, talk } = scene;
  // A replay keeps its chat beside the roles, where both are on screen as it plays.
  const talkOnFloor = isTyped(scene) || (!live && Boolean(talk.panel));
  return h(
    "div.kenneth",
    {},
    h(
      "div.stack",
      {},
      desk(scene),
      h(
        "section.panel.floor",
        { class: table.ballot && "voting" },
        (talkOnFloor && typing()?.questions(scene, prompt(scene))) || prompt(scene),
        h(
          "ul.tiled.suspects",
          {},
          players.map((player) => h("li", { key: player.id }, suspect(scene, player))),
        ),
        moveOn(scene),
      ),
    ),
    h("div.stack", {}, !talkOnFloor && talk.panel, playersPanel(scene), locationsPanel(scene)),
  );
}

/** On the floor a tap on a name asks, so crossing out has a list of its own. @param {KennethScene} scene */
function playersPanel(scene) {
  const crossed = crossedPlayers.of(scene);
  const item = (/** @type {Player} */ { id, name }) => {
    const isCrossed = crossed.includes(id);
    const onclick = () => crossedPlayers.toggle(scene, id);
    const props = { class: isCrossed && "crossed", "aria-pressed": isCrossed, onclick };
    return h("li", { key: id }, h("button", props, h("bdi", {}, name)));
  };
  return (
    canCross(scene) &&
    panel(
      t("browser.kenneth.who"),
      h("p.quiet", {}, t("browser.kenneth.cross-out")),
      h("ul.tiled.lineup", {}, scene.players.filter(({ id }) => id !== scene.you).map(item)),
    )
  );
}

/** It is low where a whole turn would not fit under it otherwise. @param {KennethScene} scene */
export function desk(scene) {
  const isLow = hasCueCards(scene) || isTyped(scene) || lowScreen.matches;
  const classes = [isLow && "low", isWordy(scene) && "wordy"].filter(Boolean).join(" ");
  return h("div.desk.felt", { class: classes }, clock(scene), onDesk(scene));
}

/** A reminder that there are two to find. @param {KennethScene} scene */
export const pairBadge = ({ setup }) =>
  setup.settings.kenneths === 2 && h("span.badge", {}, t("kenneth.two"));

/** The card, and the moves that can be made at any time. @param {KennethScene} scene */
function onDesk(scene) {
  const { live, hand, holders, shared } = scene;
  if (!live) return hand ? openCard(hand) : secret(scene);
  if (!holders.length) return null;
  const pass = (shared || nextToLook(scene)) && passing()?.passRound(scene);
  if (pass) return pass;
  return [shared ? passing()?.cards(scene) : card(scene, holders[0]), boldMoves(scene)];
}

/** The host's button keeps its place during a vote. @param {KennethScene} scene */
export function moveOn({ actions, act }) {
  if (!offered(actions, "kenneth.pause", "kenneth.unpause").length) return null;
  const idle = !offered(actions, "kenneth.skip-turn").length;
  return commandButton({ type: "kenneth.skip-turn" }, act, { "aria-disabled": idle });
}

/** The round's clock, running or not. @param {KennethScene} scene */
export function timeLeft(scene) {
  const { ends_at, left_ms = 0 } = scene.table.clock;
  if (ends_at) return countdown(ends_at, scene);
  return h("span.countdown", { role: "timer" }, minutesAndSeconds(left_ms));
}

/** @param {KennethScene} scene */
function clock(scene) {
  const { paused } = scene.table.clock;
  const [toggle] = offered(scene.actions, "kenneth.pause", "kenneth.unpause");
  return h(
    "div.clock",
    {},
    timeLeft(scene),
    h("span.badge", { hidden: !paused && !scene.looking.length }, t("kenneth.paused")),
    !paused && !scene.looking.length && pairBadge(scene),
    toggle && commandButton(toggle, scene.act),
  );
}

/** In a replay with everything revealed. @param {KennethScene} scene */
function secret({ hands = {} }) {
  const location = Object.values(hands).find((hand) => hand.location)?.location;
  return (
    location &&
    h(
      "div.card.face-up",
      {},
      h("span", {}, t("kenneth.location")),
      h("strong", {}, translate(location)),
    )
  );
}

/** What the table is waiting for, and this player's part in it. @param {KennethScene} scene */
export function prompt(scene) {
  const { table, you, live, actions, act, hand } = scene;
  if (scene.looking.length)
    return h("p.prompt.looking", {}, t("room.looking", { players: scene.looking }));
  const player = awaited(table);
  const yours = live && player === you;
  const deadline = (table.ballot ?? table.last_call)?.deadline;
  const [title, instruction] = promptWords(scene, yours);
  const idea = !deadline && hand?.suggestion;
  const moves = commandButtons(actions, act, "kenneth.vote", "kenneth.pass", "kenneth.suggest");
  if (offered(actions, "kenneth.pass").length) moves.unshift(accuseButton(scene));
  // On a low screen the seats, which also choose whom to ask, are below the fold.
  const whom = isTyped(scene) && lowScreen.matches && typing()?.choiceOfPlayer(scene);
  if (whom) moves.unshift(whom);
  return h(
    "div.prompt",
    { key: "turn", class: yours && "yours", mount: turnSight.watch },
    h(
      "div",
      {},
      h("h2", {}, title),
      h(
        "div.heading",
        {},
        h("p", {}, idea ? h("q", {}, translate(idea)) : instruction),
        deadline && timeLimit(scene, player, deadline),
      ),
    ),
    moves.length
      ? h("div.buttons.settling", { key: `${player}/${deadline}` }, moves)
      : news(untold(scene)),
  );
}

/** @param {KennethScene} scene @param {boolean} yours */
function promptWords(scene, yours) {
  const { ballot, last_call, answering } = scene.table;
  const player = awaited(scene.table);
  if (ballot)
    return [
      t("kenneth.ballot", ballot),
      yours && !scene.shared
        ? t("browser.kenneth.your-vote", { takes: whatItTakes(scene, ballot) })
        : h("span", { class: yours && "badge" }, t("kenneth.voting-now", { player })),
    ];
  if (last_call && yours) return [yourTurn(scene), t("browser.kenneth.last-call")];
  if (last_call) return [t("notice.kenneth.last-call", last_call)];
  if (!yours) return [turnInWords(scene.table)];
  const how = answering ? "answer" : scene.setup.settings.questions;
  return [yourTurn(scene), t("browser.kenneth.how", { how })];
}

/** A vote ends at a no for each Kenneth. @param {KennethScene} scene @param {Ballot} ballot */
function whatItTakes({ setup }, { refused }) {
  if (refused?.length) return "the-rest";
  return setup.settings.kenneths === 2 ? "all-but-one" : "all";
}

/** A player's nameplate, and the props of what holds it. @param {KennethScene} scene @param {Player} player */
export function seatOf(scene, player) {
  const [state, words] = standing(scene.table, player.id);
  const classes = [
    isAwaited(scene, player.id) && "awaited",
    state === "accused" && state,
    crossedPlayers.of(scene).includes(player.id) && "ruled-out",
  ];
  return {
    plate: nameplate(player, words, youRemark(scene, player.id), identity(scene, player.id)),
    props: { class: classes.filter(Boolean).join(" ") },
  };
}

/** @param {KennethScene} scene @param {Player} player */
function suspect(scene, player) {
  const { actions, act } = scene;
  const { plate, props } = seatOf(scene, player);
  const ask = offered(actions, "kenneth.ask").find((command) => command.player === player.id);
  if (!ask) return h("div", props, plate);
  const tap = isTyped(scene)
    ? typing()?.choosing(scene, ask)
    : { "aria-label": labelOf(ask), onclick: giveOnce(ask, act) };
  return h("button", { ...props, ...tap }, plate);
}

/** A class for a seat, and the same in words. @param {Playing} table @param {number} player @returns {string[]} */
export function standing({ ballot, last_call, left, have_accused }, player) {
  if (left?.includes(player)) return ["gone", t("seat.left")];
  if (!ballot)
    return !last_call && have_accused?.includes(player)
      ? ["", t("browser.kenneth.has-accused")]
      : [];
  if (ballot.suspect === player) return ["accused", t("browser.kenneth.suspect")];
  if (ballot.accuser === player) return ["agreed", `✓ ${t("browser.kenneth.accuser")}`];
  if (ballot.agreed.includes(player)) return ["agreed", `✓ ${t("word.yes")}`];
  if (ballot.refused?.includes(player)) return ["refused", `✕ ${t("word.no")}`];
  return ["", ballot.waiting[0] === player ? t("browser.kenneth.voting") : "…"];
}

/** In a replay with everything revealed. @param {KennethScene} scene @param {number} player */
function identity({ hands, setup }, player) {
  const hand = hands?.[player];
  if (!hand) return undefined;
  return hand.location ? hand.role && roleName(hand.role) : `★\u00a0${setup.settings.alias}`;
}
