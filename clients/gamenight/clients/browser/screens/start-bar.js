/** The bar that leads to the next round. Fixed to the foot of the screen, arrivals do not move it. */

/** @import { View } from "../types.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { commandButton, commandButtons, offered } from "../ui/commands.js";
import { group } from "../visit.js";

/** @param {View} view */
export function startBar({ room, round }) {
  const { offers, act } = group;
  const [next] = offered(offers, "start", "take-over");
  const [without] = offered(offers, "start-without-away");
  const away = room.seats.filter((seat) => seat.away && !seat.sitting_out).map(({ id }) => id);
  const waiting = room.needs
    ? t("room.needs", { count: room.needs })
    : t(room.host ? "room.waiting-for-host" : "room.no-host", { player: room.host });
  return h(
    "div.start-bar",
    {},
    room.crowded && h("p.quiet", {}, t("room.crowded")),
    next?.type === "start" &&
      away.length > 0 &&
      h(
        "div.call.banner",
        {},
        h("p", {}, t("room.some-away", { players: away })),
        without && commandButton(without, act, { class: "primary settling" }),
      ),
    next
      ? h(
          "div.buttons.settling",
          { key: next.type },
          commandButton(next, act, { class: without ? "large" : "primary large" }),
          round && commandButtons(offers, act, "choose-game"),
        )
      : h("p", {}, waiting),
  );
}
