/** The bar that leads to the next round. Fixed to the foot of the screen, arrivals do not move it. */

/** @import { Advice, Room, View } from "../types.js" */
import { h } from "../lib/dom.js";
import { hasWords, t } from "../lib/words.js";
import { commandButton, commandButtons, offered } from "../ui/commands.js";
import { measuredAs } from "../ui/parts.js";
import { group } from "../visit.js";
import { claimViews } from "./dock.js";

const measure = measuredAs("start-bar");

const canConfigure = () => offered(group.offers, "configure").length > 0;

/**
 * What the game has to say of the next round, as far as there are words for it. Those who cannot
 * act on it get only what explains why the round cannot start.
 * @param {Room} room
 */
export const adviceIn = ({ advice = [], lobby, needs }) =>
  advice
    .filter(({ topic }) => hasWords(`advice.${topic}`))
    .filter(({ settings }) => canConfigure() || (needs && settings))
    .map((each) => ({ ...each, words: t(`advice.${each.topic}`, { ...lobby.settings, ...each }) }));

/**
 * A warning, which offers no settings, is always in the bar, so that nobody starts without seeing it.
 * An offer is there only where it holds the game up, and covers no result or podium.
 * @param {View} view @param {"bar" | "seats"} place
 */
export function adviceCalls({ room, round }, place) {
  const isHeldUp = room.needs && !round && !room.evening?.over;
  return adviceIn(room)
    .filter(({ settings }) => place === (isHeldUp || !settings ? "bar" : "seats"))
    .map(adviceCall);
}

/** What the next round waits for. @param {Room} room */
export function beforeNextRound({ needs, host, evening }) {
  if (needs) return t("room.needs", { count: needs });
  if (!host) return t("room.no-host");
  return t(evening?.over ? "room.new-evening" : "room.waiting-for-host", { player: host });
}

/** @param {Advice & {words: string}} advice */
function adviceCall({ topic, settings, words }) {
  const canAccept = settings && canConfigure();
  const onclick = () => settings && group.act({ type: "configure", settings });
  return h(
    "div.call.banner.settling",
    { key: topic, role: "status" },
    h("p", {}, words),
    canAccept && h("button", { onclick }, t(`advice.${topic}.accept`, settings)),
  );
}

/** @param {View} view */
export function startBar(view) {
  const { room, round } = view;
  const { offers, act } = group;
  const [next] = offered(offers, "start", "take-over");
  const [without] = offered(offers, "start-without-away");
  const away = room.seats.filter((seat) => seat.away && !seat.sitting_out).map(({ id }) => id);
  const canStart = next?.type === "start";
  const notes = [
    canStart && room.crowded && h("p.quiet", {}, t("room.crowded")),
    adviceCalls(view, "bar"),
    canStart &&
      away.length > 0 &&
      h(
        "div.call.banner",
        {},
        h("p", {}, t("room.some-away", { players: away })),
        without && commandButton(without, act, { class: "primary settling" }),
      ),
  ];
  // A claim in the dock is the one thing to answer, and may well bring back whoever is away.
  const isAsked = room.claims?.some((claim) => claimViews()?.answerer(claim));
  return h(
    "div.start-bar",
    { mount: measure },
    !isAsked && notes,
    next
      ? h(
          "div.buttons.settling",
          { key: next.type },
          commandButton(next, act, { class: without ? "large" : "primary large" }),
          round && commandButtons(offers, act, "choose-game"),
        )
      : h("p", {}, beforeNextRound(room)),
  );
}
