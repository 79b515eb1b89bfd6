/** Which moments alert a player. All are public, so an alert never differs by secret. */

/** @import { Scene, View } from "../types.js" */
/** @import { Alert } from "../ui/alerts.js" */
import { t } from "../lib/words.js";
import { yourTurn } from "../ui/turn.js";
import { claimViews } from "./dock.js";

/** The most pressing first. @param {View} view @param {Scene} [scene] @returns {Alert[]} */
export function alertsOf({ room, round }, scene) {
  const answerable = (room.claims ?? []).filter((claim) => claimViews()?.answerer(claim));
  const claims = answerable.map(({ number, name, stage }) => ({
    key: `claim/${number}/${stage}`,
    text: t("notice.claim", { name, outcome: "opened" }),
  }));
  if (!round) return claims;
  const { number, over } = round;
  const turn = scene?.turn;
  return [
    scene &&
      turn &&
      turn.player === scene.you && {
        key: `turn/${number}/${turn.player}/${turn.vote?.key}`,
        text: yourTurn(scene),
      },
    ...claims,
    turn?.vote && { key: `vote/${number}/${turn.vote.key}`, text: turn.vote.question },
    over
      ? { key: `end/${number}`, text: t("browser.round-over", { number }) }
      : { key: `start/${number}`, text: t("notice.round-began", { number, game: room.game }) },
  ].flatMap((alert) => alert || []);
}
