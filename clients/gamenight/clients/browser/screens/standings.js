/** The all-time standings: each player's figures, and the plot of wins over time. */

/** @import { Career, Plot, Stat } from "../types.js" */
import { h } from "../lib/dom.js";
import { date, figure, t } from "../lib/words.js";
import { nameplate, panel } from "../ui/parts.js";
import { group } from "../visit.js";
import { namesake } from "./tonight.js";

const FEW_PLAYERS = 4;
const WIDTH = 300;
const HEIGHT = 150;

/** @param {Career[]} players */
export function careers(players) {
  const hasRoom = players.length <= FEW_PLAYERS || matchMedia("(min-width: 60rem)").matches;
  const hasLuck = players.some(({ stats }) => stats?.some((stat) => stat.signed));
  return [
    h(
      "ol.careers",
      {},
      players.map((player) => career(player, hasRoom)),
    ),
    hasLuck && h("p.quiet", {}, t("history.luck-and-skill")),
  ];
}

/** On a phone, a long list shows only your own figures until a row is tapped. @param {Career} player @param {boolean} hasRoom */
function career(player, hasRoom) {
  const { id, name, place, wins, rounds, stats = [] } = player;
  const isYours = Boolean(group.sessionOf(id));
  const line = (/** @type {Stat} */ stat) =>
    h("div", {}, h("dt", {}, t(`stat.${stat.name}`)), h("dd", {}, shown(stat)));
  return h(
    "li",
    { key: id, class: isYours && "marked" },
    h(
      "details",
      { open: hasRoom || isYours },
      h(
        "summary",
        {},
        h("span.place", {}, figure(place)),
        nameplate({ ...player, name: name + namesake(player) }),
        h(
          "span.record",
          {},
          h("strong", {}, t("history.win-count", { count: wins })),
          " ",
          h("small", {}, t("history.round-count", { count: rounds })),
        ),
      ),
      stats.length > 0 && h("dl", {}, stats.map(line)),
    ),
  );
}

/** @param {Stat} stat */
function shown({ value, of, signed: isSigned }) {
  if (of) return t("history.out-of", { value: figure(value), of: figure(of) });
  // Digit scores run to 15 figures.
  const notation = Math.abs(value) < 1e6 ? "standard" : "compact";
  return figure(value, { notation, signDisplay: isSigned ? "exceptZero" : "auto" });
}

/** @param {Plot} plot */
export function winsPlot({ rounds = [], times = [], lines = [] }) {
  if (!lines.length) return null;
  const [played, most] = [rounds[rounds.length - 1], lines[0].wins[rounds.length - 1]];
  const points = (/** @type {number[]} */ wins) =>
    wins.map((count, at) => `${(rounds[at] / played) * WIDTH},${(1 - count / most) * HEIGHT}`);
  const [from, to] = [times[0], times[times.length - 1]];
  const label = (/** @type {number} */ time) =>
    date(time, date(from) === date(to) ? { dateStyle: undefined, timeStyle: "short" } : {});
  // A line takes its colour from its rank, since two players' tokens can share one.
  const curves = lines.map(({ wins }, rank) =>
    h("polyline", { class: `line-${rank}`, points: points(wins).join(" ") }),
  );
  const picture = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" };
  return panel(
    t("history.plot"),
    h(
      "div.wins-plot",
      { role: "img", "aria-label": t("history.plot") },
      h("p.scale", {}, h("span", {}, figure(most)), h("span", {}, figure(0))),
      h("svg", picture, curves.reverse()),
      h("p.dates", {}, h("span", {}, label(from)), h("span", {}, label(to))),
    ),
    h(
      "ul.legend",
      {},
      lines.map(({ name, wins }, rank) =>
        h("li", { class: `line-${rank}` }, h("bdi", {}, name), ` ${figure(wins[wins.length - 1])}`),
      ),
    ),
  );
}
