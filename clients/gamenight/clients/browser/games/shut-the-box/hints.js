/** The odds of each move, for a table that plays with hints. */

/** @import { Option, Playing } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { labelOf } from "../../ui/commands.js";
import { grid } from "../../ui/parts.js";
import { oddsColumns, oddsFigures } from "./odds.js";

/** @param {Playing} table @param {Option[]} options @param {(levers: number[]) => void} [pick] */
export function hints({ to_beat }, options, pick) {
  const line = (/** @type {Option} */ { move, odds, best }) => {
    const label = labelOf(move);
    const badge = best && [" ", h("span.badge", {}, t("box.best"))];
    const onclick = () => pick?.(move.levers ?? []);
    return [[pick ? h("button.textual", { onclick }, label) : label, badge], ...oddsFigures(odds)];
  };
  const columns = [t("setting.shut-the-box.hints"), ...oddsColumns(to_beat)];
  return h(
    "div.panel.hints",
    {},
    grid(columns, options.map(line), (row) => options[row].best),
  );
}
