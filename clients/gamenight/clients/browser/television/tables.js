/** The two tables between rounds: tonight over both games, and this game for all time. */

/** @import { GameView, Room, Standing } from "../types.js" */
/** @import { Child } from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { figure, nameOf, t } from "../lib/words.js";
import { namesake } from "../screens/tonight.js";
import { region, spare } from "./fit.js";

/** @typedef {{player: number, heading: Child, figures: number[], leads: boolean}} Row */

/** A place and a name. @param {Standing} standing */
export const placed = (standing) =>
  h(
    "span.placed",
    {},
    h("span", {}, figure(standing.place)),
    " ",
    h("bdi", {}, standing.name, namesake(standing)),
  );

/** @param {Room} room */
export function tonightRegion(room) {
  const { evening } = room;
  if (!evening) return null;
  const rows = evening.standings.map((standing) => ({
    player: standing.id,
    heading: placed(standing),
    figures: [standing.wins],
    leads: evening.winners.includes(standing.id),
  }));
  return region(
    "section.board.ranking.tonight",
    { most: 1.8 },
    h("h2", {}, t("evening.tonight")),
    table(room, [t("evening.wins")], rows),
    h("p.aside-note", {}, t("evening.played", { count: evening.rounds })),
  );
}

/** @param {Room} room @param {GameView} game */
export function totalsRegion(room, game) {
  const { columns, rows, notes } = game.totals(room.lobby);
  if (!room.finished_rounds || !rows.length) return null;
  const ranked = rows.map(({ player, figures }) => ({
    player,
    heading: h("bdi", {}, nameOf(player)),
    figures,
    leads: figures[0] > 0 && String(figures) === String(rows[0].figures),
  }));
  return region(
    "section.board.ranking.totals",
    { most: 1.8, vars: { figures: columns.length } },
    h("h2", {}, t("evening.all-time", { game: room.game })),
    table(room, columns, ranked),
    notes.map((note) => h("p.aside-note", {}, note)),
  );
}

/** Those who have left give up their rows if they must, from the bottom. @param {Room} room @param {string[]} columns @param {Row[]} rows */
function table({ seats }, columns, rows) {
  const line = (
    /** @type {Row} */ { player, heading, figures, leads },
    /** @type {number} */ row,
  ) => {
    const hasLeft = !seats.some(({ id }) => id === player);
    return h(
      "tr",
      { key: player, class: leads && "marked", ...(hasLeft && row > 0 && spare(row)) },
      h("th", { scope: "row" }, heading, hasLeft && [" ", h("small", {}, t("seat.left"))]),
      figures.map((value) => h("td", {}, figure(value))),
    );
  };
  const headings = [t("word.player"), ...columns].map((text) => h("th", { scope: "col" }, text));
  return [
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows.map(line))),
    h("p.aside-note.instead", {}, t("television.more-in-history")),
  ];
}
