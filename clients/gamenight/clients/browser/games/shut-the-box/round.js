/** A round: the box, the buttons under it, the scores and any hints. */

/** @import { BoxScene, Move, Table } from "./types.js" */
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
  const { table, lobby } = scene;
  if (table.type === "box.over")
    return h("div.headline", {}, h("h2", {}, t("notice.box.result", table)));
  const facts = [
    table.to_beat != null && t("box.to-beat", { score: table.to_beat }),
    lobby?.pot && t("box.pot", { count: lobby.pot }),
    table.deadline && timeLimit(scene, table.player, table.deadline),
  ];
  return h(
    "div.headline",
    { key: "turn", mount: turnSight.watch },
    h("h2", {}, yours ? yourTurn(scene) : t("notice.box.turn-began", table)),
    h(
      "p.facts",
      {},
      facts.map((fact) => (fact ? h("span", {}, fact) : null)),
    ),
  );
}

/** @param {Table} table @param {number[]} dice @param {Grip} [grip] */
function plaque({ last, scores }, dice, grip) {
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
export function inOrderOfScores({ table, setup, players }) {
  const merit = (/** @type {number} */ id) =>
    (table.left?.includes(id) ? undefined : table.scores?.[id]) ?? Number.MAX_VALUE;
  const order = [...setup.order];
  if (table.type === "box.over") order.sort((a, b) => merit(a) - merit(b));
  return order.flatMap((id) => players.filter((player) => player.id === id));
}

/** @param {BoxScene} scene */
function scores(scene) {
  const { table, setup } = scene;
  const over = table.type === "box.over" ? table : undefined;
  const chips = setup.settings.stake > 0 ? over?.chips : undefined;
  const marked = table.type === "box.over" ? table.winners : [table.player];
  const inOrder = inOrderOfScores(scene);
  const lines = inOrder.map((player) => {
    const { id } = player;
    const score = table.scores?.[id];
    const remark = marked.includes(id) && t(over ? "browser.box.winner" : "browser.box.rolling");
    const plate = nameplate(
      player,
      remark,
      youRemark(scene, id),
      table.left?.includes(id) && t("seat.left"),
    );
    return [
      plate,
      score == null ? "–" : h("strong", { class: score >= LONG_SCORE && "long" }, score),
      ...(chips ? [signed(chips[id] ?? 0)] : []),
    ];
  });
  const columns = [t("word.player"), t("box.score"), ...(chips ? [t("box.chips")] : [])];
  return h(
    "div.panel.scores",
    {},
    grid(columns, lines, (row) => marked.includes(inOrder[row].id)),
  );
}
