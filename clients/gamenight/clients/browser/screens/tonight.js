/** Tonight's table over both games, and the podium once the evening is over. */

/** @import { Command, Evening, Room, Standing, View } from "../types.js" */
import { h, redrawIn } from "../lib/dom.js";
import { figure, t } from "../lib/words.js";
import { commandButtons, offered } from "../ui/commands.js";
import { lazy, openOnceLoaded, withChapter } from "../ui/lazy.js";
import { grid, panel } from "../ui/parts.js";
import { group } from "../visit.js";

/** How long the round that decided an evening keeps the screen to itself. */
const RESULT_MS = 8000;

/** When the evening ended whose podium this player asked to see at once. @type {number | undefined} */
let hurried;

export const podiums = lazy(() => withChapter(import("./podium.js"), "history"));

/** Tells apart two players of one name. @param {Standing} row */
export const namesake = ({ namesake }) => (namesake ? ` (${figure(namesake)})` : "");

/** @param {Evening} evening */
export function eveningTable({ standings }) {
  const rows = standings.map((row) => [
    h(
      "span.placed",
      {},
      h("small", {}, figure(row.place)),
      " ",
      h("bdi", {}, row.name, namesake(row)),
    ),
    figure(row.wins),
    figure(row.rounds),
  ]);
  const columns = [t("word.player"), t("evening.wins"), t("evening.rounds")];
  return grid(columns, rows, (row) => group.sessionOf(standings[row].id));
}

/** @param {Room} room */
export function tonightPanel({ evening, goal }) {
  if (!evening && !goal) return null;
  const progress = [
    goal && t("evening.goal", goal),
    evening && t("evening.played", { count: evening.rounds }),
  ];
  return panel(
    t("evening.tonight"),
    h("p.quiet", {}, progress.filter(Boolean).join(" · ")),
    evening && eveningTable(evening),
    h(
      "div.buttons",
      {},
      evening && h("a.button", { href: "#history" }, t("evening.history")),
      commandButtons(group.offers, group.act, "end-evening"),
    ),
  );
}

/** Whether the podium's moment has come. @param {View} view */
export function isClosing({ room: { evening }, round }) {
  if (!evening?.over) return false;
  podiums();
  const wait = round && hurried !== evening.ended ? evening.ended + RESULT_MS - group.now : 0;
  if (wait > 0) redrawIn(wait);
  return wait <= 0;
}

/** What leads the screen once the evening is over. @param {View} view */
export function closing(view) {
  const { room } = view;
  const { evening } = room;
  if (!evening?.over) return null;
  if (isClosing(view)) return podiums()?.closingScreen(room, evening);
  return h("button.primary", { onclick: () => (hurried = evening.ended) }, t("evening.see-podium"));
}

/** The host's buttons for the room's title and its goal. */
export function eveningControls() {
  const open = (/** @type {Command} */ command) =>
    openOnceLoaded(
      () => withChapter(import("./evening-forms.js"), "history"),
      ({ openForm }) => openForm(command, group.act),
    );
  return offered(group.offers, "set-goal", "set-title").map((command) =>
    h("button", { onclick: () => open(command) }, t(`command.${command.type}`)),
  );
}
