/** The odds of each move, for a table that plays with hints. */

/** @import { Option, Playing } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { labelOf } from "../../ui/commands.js";
import { grid } from "../../ui/parts.js";
import { hintsToShow, oddsColumns, oddsFigures } from "./odds.js";

/** @param {Playing} table @param {(levers: number[]) => void} [pick] */
export function hintsPanel(table, pick) {
  const options = hintsToShow(table);
  if (!options.length) return null;
  const line = (/** @type {Option} */ { move, odds, best }) => {
    // The levers alone keep a hint to one line, so that several show under the box on a phone.
    const label = move.levers?.join(", ") ?? labelOf(move);
    const badge = best && [" ", h("span.badge", {}, t("box.best"))];
    const props = { "aria-label": labelOf(move), onclick: () => pick?.(move.levers ?? []) };
    return [[pick ? h("button", props, label) : label, badge], ...oddsFigures(odds)];
  };
  const columns = [t("setting.shut-the-box.hints"), ...oddsColumns(table.to_beat)];
  return h(
    "div.panel.hints",
    {},
    grid(columns, options.map(line), (row) => options[row].best),
  );
}
