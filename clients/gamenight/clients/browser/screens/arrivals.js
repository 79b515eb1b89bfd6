/** Who came too late for this round, and whose seat the host might give them back. */

/** @import { Command, View } from "../types.js" */
/** @import { Session } from "../net/session.js" */
import { h } from "../lib/dom.js";
import { nameOf, t } from "../lib/words.js";
import { commandButton, offered } from "../ui/commands.js";

/** @param {Session} session @param {View} view */
export function arrivals({ act }, { room, round, controls = [] }) {
  const dealtIn = (round?.players ?? room.seats).map(({ id }) => id);
  const late = room.seats.map(({ id }) => id).filter((id) => !dealtIn.includes(id));
  // Unlikelier offers, which can be many, are left to the seats' own dialogs.
  const isLikely = (/** @type {Command} */ { player, newcomer }) =>
    late.includes(Number(newcomer)) ||
    nameOf(newcomer).toLowerCase().startsWith(nameOf(player).toLowerCase());
  const offers = offered(controls, "give-seat").filter(isLikely);
  if (!late.length && !offers.length) return null;
  return h(
    "div.banner.stack",
    {},
    late.length > 0 && h("p", {}, t("browser.latecomers", { players: late })),
    offers.map((offer) => commandButton(offer, act)),
  );
}
