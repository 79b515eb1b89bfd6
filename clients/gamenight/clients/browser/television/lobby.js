/** Who has a seat, and what they are about to play. */

/** @import { Room, SeatView, ServerInfo, SettingField, Settings } from "../types.js" */
import { gameFile, gameView } from "../games.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { valueInWords } from "../screens/settings.js";
import { remarks } from "../ui/parts.js";
import { region, spare } from "./fit.js";
import { tile, tiles } from "./parts.js";

/** @param {Room} room @param {ServerInfo} info */
export function seatsRegion(room, info) {
  const { game, seats, host, lobby } = room;
  /** @type {Settings} */
  const settings = lobby.settings;
  const seat = (/** @type {SeatView} */ player) =>
    tile(
      player,
      { class: "arriving" },
      remarks(
        player,
        player.id === host && t("seat.host"),
        player.sitting_out && t("seat.sitting-out"),
      ),
    );
  const setting = (/** @type {SettingField} */ { name }) => {
    const key = `setting.${game}.${name}`;
    return h("li", {}, `${t(key)}: `, h("bdi", {}, valueInWords(key, settings[name])));
  };
  // A setting that is off, or zero for none, is not worth the room.
  const fields = info.games.find(({ id }) => id === game)?.settings ?? [];
  const moot = gameView(game)?.mootSettings?.(settings) ?? [];
  const inForce = fields.filter(({ name }) => settings[name] && !moot.includes(name));
  return region(
    "section.board.seating",
    { most: 2 },
    h(
      "h2",
      {},
      h("img", { src: gameFile(game, "svg"), alt: "" }),
      `${t(`game.${game}`)} · ${t("room.players", { count: seats.length })}`,
    ),
    tiles(seats.map(seat)),
    h("ul.terms", spare(), inForce.map(setting)),
  );
}
