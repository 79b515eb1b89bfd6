/** A round in play. Each part keeps its place and height, whatever is happening. */

/** @import { Player } from "../../types.js" */
/** @import { KennethScene, Playing } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t, translate } from "../../lib/words.js";
import { commandButton, commandButtons, giveOnce, labelOf, offered } from "../../ui/commands.js";
import { countdown, minutesAndSeconds, nameplate, news } from "../../ui/parts.js";
import { accuseButton, boldMoves } from "./bold-moves.js";
import { card, isWordy, roleName } from "./card.js";
import { locationsPanel } from "./locations.js";
import { draft, draftCommand, talk } from "./talk.js";

const SHOWN_ELSEWHERE = ["kenneth.asked", "kenneth.answered", "kenneth.last-call"];

/** The player whom the table is waiting for. @param {Playing} table */
export const awaited = ({ ballot, last_call, turn }) =>
  ballot?.waiting[0] ?? last_call?.player ?? turn;

/** @param {KennethScene} scene */
const isTyped = ({ setup }) => setup.settings.questions === "typed";

/** @param {KennethScene} scene */
export function inPlay(scene) {
  const { table, hand, players, live, actions, act } = scene;
  const playing = live && hand;
  return h(
    "div.kenneth",
    {},
    h(
      "div.stack",
      {},
      h(
        "div.desk.felt",
        { class: isWordy(scene) && "wordy" },
        clock(scene),
        hand && card(scene, hand),
        scene.hands && secret(scene),
        playing && boldMoves(scene),
      ),
      h(
        "section.panel.floor",
        { class: table.ballot && "voting" },
        prompt(scene),
        isTyped(scene) && talk(scene),
        h(
          "ul.suspects",
          {},
          players.map((player) => h("li", { key: player.id }, suspect(scene, player))),
        ),
      ),
    ),
    h("div.stack", {}, locationsPanel(scene), commandButtons(actions, act, "kenneth.skip-turn")),
  );
}

/** @param {KennethScene} scene */
function clock(scene) {
  const { ends_at, left_ms = 0, paused } = scene.table.clock;
  const [toggle] = offered(scene.actions, "kenneth.pause", "kenneth.unpause");
  return h(
    "div.clock",
    {},
    ends_at
      ? countdown(ends_at, scene)
      : h("span.countdown", { role: "timer" }, minutesAndSeconds(left_ms)),
    h("span.badge", { hidden: !paused }, t("kenneth.paused")),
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
function prompt(scene) {
  const { table, you, live, actions, act, hand, notices } = scene;
  const player = awaited(table);
  const yours = live && player === you;
  const deadline = (table.ballot ?? table.last_call)?.deadline;
  const [title, instruction] = promptWords(scene, yours);
  const idea = !deadline && hand?.suggestion;
  const moves = commandButtons(actions, act, "kenneth.vote", "kenneth.pass", "kenneth.suggest");
  if (offered(actions, "kenneth.pass").length) moves.unshift(accuseButton(scene));
  return h(
    "div.prompt",
    { class: yours && "yours" },
    h(
      "div",
      {},
      h("div.heading", {}, h("h2", {}, title), deadline && countdown(deadline, scene)),
      h("p", {}, idea ? h("q", {}, translate(idea)) : instruction),
    ),
    moves.length
      ? h("div.buttons.settling", { key: `${player}/${deadline}` }, moves)
      : news(notices.filter(({ type }) => !SHOWN_ELSEWHERE.includes(type))),
  );
}

/** @param {KennethScene} scene @param {boolean} yours */
function promptWords(scene, yours) {
  const { ballot, last_call, answering } = scene.table;
  const player = awaited(scene.table);
  if (ballot)
    return [
      t("kenneth.ballot", ballot),
      t(yours ? "browser.kenneth.your-vote" : "kenneth.voting-now", { player }),
    ];
  if (last_call && yours) return [t("room.your-turn"), t("browser.kenneth.last-call")];
  if (last_call) return [t("notice.kenneth.last-call", last_call)];
  if (!yours)
    return [t(answering ? "kenneth.answering" : "notice.kenneth.turn-to-ask", { player })];
  const how = answering ? "answer" : scene.setup.settings.questions;
  return [t("room.your-turn"), t("browser.kenneth.how", { how })];
}

/** @param {KennethScene} scene @param {Player} player */
function suspect(scene, player) {
  const { table, actions, act, you } = scene;
  const plate = nameplate(
    player,
    standing(table, player.id),
    player.id === you && t("seat.you"),
    identity(scene, player.id),
  );
  const state = [
    awaited(table) === player.id && "awaited",
    table.ballot?.suspect === player.id && "accused",
  ];
  const props = { class: state.filter(Boolean).join(" ") };
  const ask = offered(actions, "kenneth.ask").find((command) => command.player === player.id);
  if (!ask) return h("div", props, plate);
  const tap = isTyped(scene)
    ? { "aria-pressed": draftCommand(scene) === ask, onclick: () => (draft.player = player.id) }
    : { "aria-label": labelOf(ask), onclick: giveOnce(ask, act) };
  return h("button", { ...props, ...tap }, plate);
}

/** @param {Playing} table @param {number} player */
function standing({ ballot, last_call, left, have_accused }, player) {
  if (left?.includes(player)) return t("seat.left");
  if (!ballot)
    return !last_call && have_accused?.includes(player) && t("browser.kenneth.has-accused");
  if (ballot.suspect === player) return t("browser.kenneth.suspect");
  if (ballot.accuser === player) return `✓ ${t("browser.kenneth.accuser")}`;
  if (ballot.agreed.includes(player)) return `✓ ${t("word.yes")}`;
  return ballot.waiting[0] === player ? t("browser.kenneth.voting") : "…";
}

/** In a replay with everything revealed. @param {KennethScene} scene @param {number} player */
function identity({ hands, setup }, player) {
  const hand = hands?.[player];
  if (!hand) return undefined;
  return hand.location ? hand.role && roleName(hand.role) : `★\u00a0${setup.settings.alias}`;
}
