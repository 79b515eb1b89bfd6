/** What stays beside the action: the news, anything that holds the table up, and the way in. */

/** @import { Room, Scene, View } from "../types.js" */
import { h } from "../lib/dom.js";
import { t, tell } from "../lib/words.js";
import { dock } from "../screens/dock.js";
import { latecomers } from "../screens/scene.js";
import { adviceIn, beforeNextRound } from "../screens/start-bar.js";
import { invitation } from "../ui/share.js";
import { group } from "../visit.js";
import { region, spare } from "./fit.js";

/** The title and the podium say these. */
const TOLD_BY_THE_FRAME = ["round-began", "evening-ended"];
const MOST_NAMED = 3;
const MOST_CLAIMS = 1;

/**
 * A locked room invites nobody.
 * @param {Room} room @param {"large" | "small"} size @param {string | null} [sshCommand]
 */
export const invite = (room, size, sshCommand) =>
  !room.locked &&
  region(
    `section.invite.invite-${size}`,
    {
      most: size === "large" ? 1.6 : 1,
      class: size === "large" && "felt",
      "aria-label": t("room.invite"),
    },
    invitation(group),
    sshCommand && h("p.command", { translate: "no" }, `${sshCommand} ${room.code}`),
  );

/** Claims' countdowns, and whoever is awaited but away. @param {View} view @param {Scene} [scene] */
export function calls(view, scene) {
  const { claims = [] } = view.room;
  // Any guest can open claims, so they must not be able to crowd the screen.
  const unshown = claims.filter(({ stage }) => stage === "countdown").slice(MOST_CLAIMS);
  const room = { ...view.room, claims: claims.filter((claim) => !unshown.includes(claim)) };
  const docked = dock({ ...view, room }, scene);
  const more = unshown.length > 0 && t("television.more-claims", { count: unshown.length });
  return docked && region("div.calls", { most: 1.4 }, docked, more && h("small", {}, more));
}

/**
 * @param {View} view
 * @param {string[]} told the types of the notices that the stage tells
 * @param {boolean} isIdle whether all that is left is to start a round
 */
export function newsRegion(view, told, isIdle) {
  const untold = group.notices.filter(
    ({ type }) => ![...told, ...TOLD_BY_THE_FRAME].includes(type),
  );
  return region(
    "div.bulletin",
    { most: 1.5 },
    h("p", spare(2), tell(untold)),
    latecomersNote(view),
    isIdle && adviceIn(view.room).map(({ words }) => h("p.aside-note", spare(1), words)),
    isIdle && h("p.next", {}, beforeNextRound(view.room)),
  );
}

/** @param {View} view */
function latecomersNote(view) {
  const late = latecomers(view);
  const words =
    late.length > MOST_NAMED
      ? t("television.many-latecomers", { count: late.length })
      : t("browser.latecomers", { players: late });
  return late.length > 0 && h("p.aside-note", spare(1), words);
}
