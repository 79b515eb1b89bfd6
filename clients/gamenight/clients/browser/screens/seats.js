/** The seats round the table. */

/** @import { SeatView, View } from "../types.js" */
import { gameFile } from "../games.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { roundInPlay } from "../net/group.js";
import { commandButtons, offered } from "../ui/commands.js";
import { columns } from "../ui/cramped.js";
import { nameplate, news, panel } from "../ui/parts.js";
import { group } from "../visit.js";
import { openAddPlayer } from "./joining.js";
import { openSeat, seatControls } from "./seat-dialog.js";
import { adviceCalls } from "./start-bar.js";

/** @param {View} view */
export function seatsPanel(view) {
  const { room } = view;
  const { offers, act } = group;
  const count = room.seats.length;
  const title = [
    !view.you && t(`game.${room.game}`),
    t("room.players", { count }),
    room.locked && t("room.locked"),
  ]
    .filter(Boolean)
    .join(" · ");
  const emblem = `url("${gameFile(room.game, "svg")}")`;
  const bots = commandButtons(offers, act, "add-bot");
  return panel(
    title,
    bots.length > 0 && h("div.buttons", {}, bots),
    adviceCalls(view, "seats"),
    columns(
      "div.circle",
      { vars: { rows: Math.max(1, seatsASide(count)), emblem } },
      h("div.tabletop.felt", {}),
      h(
        "ol",
        { "aria-label": t("room.seats") },
        room.seats.map((seat, index) =>
          h("li", { key: seat.id, vars: placeOf(index, count) }, seatAt(view, seat)),
        ),
      ),
    ),
    offered(offers, "remove").length > 0 && h("p.quiet.hint", {}, t("browser.seat-hint")),
    view.you &&
      !roundInPlay(view) &&
      h("button.textual", { onclick: () => openAddPlayer(room.code) }, t("browser.add-player")),
    !view.round && news(group.notices),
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

/** @param {View} view @param {SeatView} seat */
function seatAt({ room }, seat) {
  const plate = nameplate(
    seat,
    group.sessionOf(seat.id) && t(group.isShared ? "browser.on-this-device" : "seat.you"),
    seat.id === room.host && t("seat.host"),
    seat.sitting_out && t("seat.sitting-out"),
  );
  if (!seatControls(seat.id).length) return plate;
  return h("button.seat", { onclick: () => openSeat(seat.id), "aria-haspopup": "dialog" }, plate);
}
