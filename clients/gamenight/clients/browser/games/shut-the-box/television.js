/** Shut the Box on a television: the box as large as it can be, with the scores and any hints. */

/** @import { Scene } from "../../types.js" */
/** @import { Broadcast } from "../../television/types.js" */
/** @import { BoxScene, Lobby, Option, Over, Playing, Setup } from "./types.js" */
import { h } from "../../lib/dom.js";
import { figure, signed, t } from "../../lib/words.js";
import { region, spare } from "../../television/fit.js";
import { confetti, named } from "../../television/parts.js";
import { labelOf } from "../../ui/commands.js";
import { plainGrid } from "../../ui/parts.js";
import { timeLimit } from "../../ui/turn.js";
import { hintsToShow, oddsColumns, oddsFigures } from "./odds.js";
import { box, die, leversUpTo } from "./pieces.js";
import { inOrderOfScores } from "./round.js";

const MOST_NAMED = 3;

/** @type {Broadcast} */
export const broadcast = {
  tells: ["box.turn-began", "box.turn-over", "box.result"],

  /** @param {Scene<Setup, Playing, undefined, Lobby>} scene */
  round(scene) {
    const { table, lobby, setup } = scene;
    const { settings } = setup;
    const facts = [
      table.to_beat != null && t("box.to-beat", { score: table.to_beat }),
      lobby?.pot && t("box.pot", { count: lobby.pot }),
      table.deadline && timeLimit(scene, table.player, table.deadline),
    ];
    return [
      region(
        "section.box-stage",
        { most: 1.9 },
        h("h2", {}, t("notice.box.turn-began", table)),
        h(
          "p.stakes",
          {},
          facts.map((fact) => (fact ? h("span", {}, fact) : null)),
        ),
        boxAsItStands(scene),
      ),
      // The hints keep their place while there are none, so that the box does not jump.
      settings.hints && hintsRegion(table, settings.scoring),
      scoresRegion(scene),
    ];
  },

  /** @param {Scene<Setup, Over, undefined, Lobby>} scene */
  result(scene) {
    const { table } = scene;
    const isShut = table.ending === "shut";
    const headline =
      table.winners.length > MOST_NAMED
        ? t("television.box.many-winners", { count: table.winners.length })
        : t("notice.box.result", table);
    return [
      region(
        "section.box-stage",
        { most: 1.7, class: isShut && "shut" },
        isShut && h("p.fanfare", {}, t("television.box.shut")),
        h("h2", {}, headline),
        table.last && h("div", spare(), boxAsItStands(scene)),
        isShut && confetti(),
      ),
      scoresRegion(scene),
    ];
  },
};

/** A turn's last roll stays in the box until the next player rolls. @param {BoxScene} scene */
function boxAsItStands({ table, setup: { settings } }) {
  const { last, scores } = table;
  const playing = table.type === "box.playing" ? table : undefined;
  const { open = leversUpTo(settings.levers), dice = [] } = last ?? playing ?? {};
  const total = dice.reduce((sum, face) => sum + face, 0);
  const plaque = last
    ? t("notice.box.turn-over", { ...last, score: scores?.[last.player] })
    : total > 0 && t("browser.box.rolled", { total });
  return box(settings.levers, open, undefined, [
    h("div.dice", { key: `${open}/${dice}` }, dice.map(die)),
    h("p.plaque", {}, plaque),
  ]);
}

/** @param {BoxScene} scene */
function scoresRegion(scene) {
  const { table, setup } = scene;
  const over = table.type === "box.over" ? table : undefined;
  const chips = setup.settings.stake > 0 ? over?.chips : undefined;
  const marked = table.type === "box.over" ? table.winners : [table.player];
  const hasLeft = (/** @type {number} */ id) => table.left?.includes(id);
  const inOrder = inOrderOfScores(scene);

  const lines = inOrder.map((player) => {
    const { id } = player;
    const score = table.scores?.[id];
    const isWinner = over?.winners.includes(id);
    return [
      named(player, hasLeft(id) ? t("seat.left") : isWinner && t("browser.box.winner")),
      score == null ? "–" : h("strong", {}, figure(score, { useGrouping: false })),
      ...(chips ? [signed(chips[id] ?? 0)] : []),
    ];
  });
  const columns = [t("word.player"), t("box.score"), ...(chips ? [t("box.chips")] : [])];
  return region(
    "section.board.box-scores",
    { most: 2.2, vars: { rows: lines.length } },
    plainGrid(columns, lines, (row) => marked.includes(inOrder[row].id)),
  );
}

/** @param {Playing} table @param {string} [scoring] */
function hintsRegion(table, scoring) {
  const hints = hintsToShow(table);
  const line = (/** @type {Option} */ { move, odds, best }) => [
    [move.levers?.join("+") ?? labelOf(move), best && [" ", h("span.badge", {}, t("box.best"))]],
    ...oddsFigures(odds),
  ];
  const columns = [t("setting.shut-the-box.hints"), ...oddsColumns(table.to_beat)];
  return region(
    "section.board.box-hints",
    { most: 1.3, class: scoring },
    plainGrid(columns, hints.map(line), (row) => hints[row].best),
  );
}
