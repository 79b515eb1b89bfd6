/** What every game draws of a turn: whose it is, and the time that they have. */

/** @import { Scene } from "../types.js" */
import { h } from "../lib/dom.js";
import { Sight } from "../lib/sight.js";
import { t } from "../lib/words.js";
import { countdown } from "./parts.js";

/** Where a game shows the turn and its moves. While that is out of view, the dock stands in. */
export const turnSight = new Sight(true);

/** On a shared device it has to say whose. @param {Scene} scene */
export const yourTurn = ({ shared, you }) =>
  shared ? t("browser.turn-of", { player: you }) : t("room.your-turn");

/** The remark under the name of a player on this device. @param {Scene} scene @param {number} player */
export function youRemark({ shared, holders, you }, player) {
  if (!shared) return player === you && t("seat.you");
  return holders.some((holder) => holder.player === player) && t("browser.on-this-device");
}

/** A player's own time limit, which waits while their seat is claimed. @param {Scene} scene @param {number} player @param {number} deadline */
export const timeLimit = (scene, player, deadline) =>
  scene.held.includes(player)
    ? h("span.badge.held", {}, t("browser.time-held"))
    : countdown(deadline, scene);

/**
 * The next on this device to see their card, while the clock waits.
 * @template {{player: number}} H @param {{holders: H[], looking: number[]}} scene
 */
export const nextToLook = ({ holders, looking }) =>
  holders.find(({ player }) => looking.includes(player));
