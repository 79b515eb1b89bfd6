/** A round: the box, the buttons under it, the scores and any hints. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Player } from "../../types.js" */
/** @import { BoxScene, Move, Playing, Table } from "./types.js" */
/** @import { Grip } from "./pieces.js" */
import { h } from "../../lib/dom.js";
import { signed, t } from "../../lib/words.js";
import { commandButton, offered } from "../../ui/commands.js";
import { lazy } from "../../ui/lazy.js";
import { grid, measuredAs, nameplate, news } from "../../ui/parts.js";
import { timeLimit, turnSight, youRemark, yourTurn } from "../../ui/turn.js";
import { box, die, leversUpTo, miniature } from "./pieces.js";

const LONG_SCORE = 1e6;

const measure = measuredAs("bench");
const hintsModule = lazy(() => import("./hints.js"));

/** The levers tapped so far, and the roll that they answer. */
let choice = { roll: "", picked: /** @type {number[]} */ ([]) };

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {BoxScene} scene */
export function round(scene) {
  const { table, setup, holders } = scene;
  const playing = table.type === "box.playing" ? table : undefined;
  const { levers } = setup.settings;
  const yours = scene.live && table.type === "box.playing" && table.player === scene.you;
  // A turn's last roll stays in the box until the next player rolls. They alone see a fresh box.
  const recalled = yours ? table.last : undefined;
  const { open = leversUpTo(levers), dice = [] } =
    (yours ? playing : (table.last ?? playing)) ?? {};
  const roll = `${scene.id}/${scene.you}/${open}/${dice}`;
  if (choice.roll !== roll) choice = { roll, picked: [] };

  /** @type {Move[]} */
  const closes = offered(scene.actions, "box.close");
  const grip = closes.length ? gripFor(closes) : undefined;
  const pick = (/** @type {number[]} */ picked) => (choice.picked = picked);
  const tray = [
    recalled
      ? h("div.last-roll", {}, recalled.dice.map(die), miniature(levers, recalled.open))
      : h("div.dice", { key: `${open}/${dice}` }, dice.map(die)),
    h("p.plaque", {}, plaque(table, dice, grip)),
  ];
  return h(
    "div.stack.shut-the-box",
    { class: playing && setup.settings.hints && "hinted" },
    h(
      "div.stack",
      {},
      h(
        "div.stack.bench",
        { class: yours && "yours", mount: measure },
        headline(scene, yours),
        box(levers, open, grip, tray),
        playing && holders.length > 0 && buttons(scene, closes),
      ),
      playing?.hints && hintsModule()?.hintsPanel(playing, grip && pick),
      playing && news(scene.notices),
    ),
    h("div.stack.slate", {}, scores(scene), scene.talk.panel),
  );
}

/** A lever is usable if some offered move holds it and all those picked. @param {Move[]} closes @returns {Grip} */
function gripFor(closes) {
  const { picked } = choice;
  const possible = closes.filter(({ levers }) => picked.every((lever) => levers?.includes(lever)));
  const toggle = (/** @type {number} */ lever) => {
    const others = picked.filter((other) => other !== lever);
    choice.picked = picked.includes(lever) ? others : [...others, lever].sort((a, b) => a - b);
  };
  return { picked, usable: possible.flatMap(({ levers = [] }) => levers), toggle };
}

/** @param {BoxScene} scene @param {boolean} yours */
function headline(scene, yours) {
  const { table } = scene;
  if (table.type === "box.over")
    return h("div.headline", {}, h("h2", {}, t("notice.box.result", table)));
  return h(
    "div.headline",
    { key: "turn", mount: turnSight.watch },
    h("h2", {}, yours ? yourTurn(scene) : t("notice.box.turn-began", table)),
    h("p.facts", {}, facts(scene, table)),
  );
}

/** The score to beat, the pot and the time left. @param {BoxScene} scene @param {Playing} table */
export const facts = (scene, { to_beat, player, deadline }) =>
  [
    to_beat != null && t("box.to-beat", { score: to_beat }),
    scene.lobby?.pot && t("box.pot", { count: scene.lobby.pot }),
    deadline && timeLimit(scene, player, deadline),
  ].map((fact) => (fact ? h("span", {}, fact) : null));

/** @param {Table} table @param {number[]} dice @param {Grip} [grip] */
export function plaque({ last, scores }, dice, grip) {
  if (last) return t("notice.box.turn-over", { ...last, score: scores?.[last.player] });
  const total = sum(dice);
  if (!grip) return total > 0 && t("browser.box.rolled", { total });
  if (!grip.picked.length) return t("browser.box.pick", { total });
  const working = grip.picked.length > 1 ? `${grip.picked.join(" + ")} = ` : "";
  return working + t("browser.box.picked", { sum: sum(grip.picked), total });
}

/** One button rolls and closes in turn, so a thumb or the keyboard can stay on it. @param {BoxScene} scene @param {Move[]} closes */
function buttons({ actions, act }, closes) {
  const rolls = offered(actions, "box.roll").sort((a, b) => Number(b.dice) - Number(a.dice));
  const ready = rolls[0] ?? closes.find(({ levers }) => String(levers) === String(choice.picked));
  const idle = t(closes.length ? "browser.box.close" : "browser.box.wait");
  return h(
    "div.buttons.moves",
    { class: rolls.length > 1 && "settling", mount: turnSight.watch },
    ready
      ? commandButton(ready, act, { class: "primary large" })
      : h("button.primary.large", { "aria-disabled": true }, idle),
    rolls[1] && commandButton(rolls[1], act, { class: "large" }),
  );
}

/** In the order of play, and once the round is over in the order of merit. @param {BoxScene} scene */
function inOrderOfScores({ table, setup, players }) {
  const merit = (/** @type {number} */ id) =>
    (table.left?.includes(id) ? undefined : table.scores?.[id]) ?? Number.MAX_VALUE;
  const order = [...setup.order];
  if (table.type === "box.over") order.sort((a, b) => merit(a) - merit(b));
  return order.flatMap((id) => players.filter((player) => player.id === id));
}

/**
 * What a grid of the scores takes. The winners are marked, or until there are any, whoever rolls.
 * @param {BoxScene} scene @param {(player: Player, isMarked: boolean) => Child} heading
 * @returns {Parameters<typeof grid>}
 */
export function scoreSheet(scene, heading) {
  const { table, setup } = scene;
  const chips = table.type === "box.over" && setup.settings.stake > 0 && table.chips;
  const marked = table.type === "box.over" ? table.winners : [table.player];
  const inOrder = inOrderOfScores(scene);
  const lines = inOrder.map((player) => {
    const score = table.scores?.[player.id];
    return [
      heading(player, marked.includes(player.id)),
      score == null ? "–" : h("strong", { class: score >= LONG_SCORE && "long" }, score),
      ...(chips ? [signed(chips[player.id] ?? 0)] : []),
    ];
  });
  const columns = [t("word.player"), t("box.score"), ...(chips ? [t("box.chips")] : [])];
  return [columns, lines, (row) => marked.includes(inOrder[row].id)];
}

/** @param {BoxScene} scene */
function scores(scene) {
  const { type, left } = scene.table;
  const sheet = scoreSheet(scene, (player, isMarked) =>
    nameplate(
      player,
      isMarked && t(type === "box.over" ? "browser.box.winner" : "browser.box.rolling"),
      youRemark(scene, player.id),
      left?.includes(player.id) && t("seat.left"),
    ),
  );
  return h("div.panel.scores", {}, grid(...sheet));
}
