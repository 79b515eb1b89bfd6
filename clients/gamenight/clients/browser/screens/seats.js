/** The seats round the table, and what the host can do with each. */

/** @import { Player, View } from "../types.js" */
/** @import { Session } from "../net/session.js" */
import { gameFile } from "../games.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { commandButton, commandButtons, offered } from "../ui/commands.js";
import { openDialog } from "../ui/dialog.js";
import { nameplate, news, panel } from "../ui/parts.js";

const SEATS_AT_EASE = 6;

/** @param {Session} session @param {View} view */
export function seatsPanel(session, view) {
  const { room, controls = [] } = view;
  const count = room.seats.length;
  const title = [
    !view.you && t(`game.${room.game}`),
    t("room.players", { count }),
    room.locked && t("room.locked"),
  ]
    .filter(Boolean)
    .join(" · ");
  const bots = commandButtons(controls, session.act, "add-bot");
  return panel(
    title,
    bots.length > 0 && h("div.buttons", {}, bots),
    h(
      "div.circle",
      { class: count > SEATS_AT_EASE && "full", vars: { rows: Math.max(1, seatsASide(count)) } },
      h("div.tabletop.felt", {}, h("img", { src: gameFile(room.game, "svg"), alt: "" })),
      h(
        "ol",
        { "aria-label": t("room.seats") },
        room.seats.map((seat, index) =>
          h("li", { key: seat.id, vars: placeOf(index, count) }, seatAt(session, view, seat)),
        ),
      ),
    ),
    offered(controls, "remove").length > 0 && h("p.quiet.hint", {}, t("browser.seat-hint")),
    !view.round && news(session.notices),
  );
}

/** @param {number} count */
const seatsASide = (count) => Math.floor((count - 1) / 2);

/** Clockwise from the head of the table: down the right, the foot, up the left. @param {number} index @param {number} count */
function placeOf(index, count) {
  const side = seatsASide(count);
  if (index === 0) return { row: 1, column: "1 / -1" };
  if (index <= side) return { row: index + 1, column: 3 };
  if (index >= count - side) return { row: count - index + 1, column: 1 };
  return { row: Math.max(1, side) + 2, column: "1 / -1" };
}

/** @param {Session} session @param {View} view @param {Player} seat */
function seatAt(session, view, seat) {
  const plate = nameplate(
    seat,
    seat.id === view.you && t("seat.you"),
    seat.id === view.room.host && t("seat.host"),
  );
  if (!seatControls(session, seat.id).length) return plate;
  const onclick = () =>
    openDialog(
      () => seat.name,
      () => seatControls(session, seat.id),
    );
  return h("button.seat", { onclick, "aria-haspopup": "dialog" }, plate);
}

/** @param {Session} session @param {number} player */
function seatControls({ view, act }, player) {
  const controls = view?.controls ?? [];
  const order = view?.room.seats.map(({ id }) => id) ?? [];
  const from = order.indexOf(player);
  const about = offered(controls, "give-seat", "hand-over", "remove").filter(
    (command) => command.player === player || command.newcomer === player,
  );
  const buttons = about.map((command) => commandButton(command, act));
  if (from < 0 || order.length < 2 || !offered(controls, "reorder").length) return buttons;

  const move = (/** @type {number} */ by, /** @type {string} */ label) => {
    const to = (from + by + order.length) % order.length;
    const swapped = order.map((id, place) =>
      place === to ? player : place === from ? order[to] : id,
    );
    return h("button", { onclick: () => act({ type: "reorder", order: swapped }) }, label);
  };
  return [
    h(
      "p.quiet",
      {},
      t("browser.seat-number", { number: from + 1 }),
      " ",
      t("notice.reordered", { order }),
    ),
    h("div.buttons", {}, move(-1, t("browser.move-back")), move(1, t("browser.move-on"))),
    ...buttons,
  ];
}
