/** Shut the Box on a television: the box as large as it can be, with the scores and any hints. */

/** @import { Scene } from "../../types.js" */
/** @import { Broadcast } from "../../television/types.js" */
/** @import { BoxScene, Lobby, Option, Over, Playing, Setup } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { region, spare } from "../../television/fit.js";
import { confetti, named } from "../../television/parts.js";
import { labelOf } from "../../ui/commands.js";
import { plainGrid } from "../../ui/parts.js";
import { hintsToShow, oddsColumns, oddsFigures } from "./odds.js";
import { box, die, leversUpTo } from "./pieces.js";
import { facts, plaque, scoreSheet } from "./round.js";

const MOST_NAMED = 3;

/** @type {Broadcast} */
export const broadcast = {
  tells: ["box.turn-began", "box.turn-over", "box.result"],

  /** @param {Scene<Setup, Playing, undefined, Lobby>} scene */
  round(scene) {
    const { table, setup } = scene;
    const { settings } = setup;
    return [
      region(
        "section.box-stage",
        { most: 1.9 },
        h("h2", {}, t("notice.box.turn-began", table)),
        h("p.stakes", {}, facts(scene, table)),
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
  const playing = table.type === "box.playing" ? table : undefined;
  const { open = leversUpTo(settings.levers), dice = [] } = table.last ?? playing ?? {};
  return box(settings.levers, open, undefined, [
    h("div.dice", { key: `${open}/${dice}` }, dice.map(die)),
    h("p.plaque", {}, plaque(table, dice)),
  ]);
}

/** @param {BoxScene} scene */
function scoresRegion(scene) {
  const { type, left } = scene.table;
  const [columns, lines, isMarked] = scoreSheet(scene, (player, leads) => {
    if (left?.includes(player.id)) return named(player, t("seat.left"));
    return named(player, leads && type === "box.over" && t("browser.box.winner"));
  });
  return region(
    "section.board.box-scores",
    { most: 2.2, vars: { rows: lines.length } },
    plainGrid(columns, lines, isMarked),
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
