/** Claims under way: the claimant's wait, and the questions put to the table. */

/** @import { Claim, Claiming, View } from "../types.js" */
/** @import { Session } from "../net/session.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { commandButton, offered } from "../ui/commands.js";
import { secondsUntil } from "../ui/parts.js";
import { group, withdraw } from "../visit.js";

/** @param {Session} session @param {Claim} claim */
const answersOf = ({ offers }, { number }) =>
  offered(offers, "approve-claim", "refuse-claim").filter((offer) => offer.claim === number);

/** Who on this device can answer. The seat's own word settles it at once, so that comes first. @param {Claim} claim */
export function answerer(claim) {
  const able = group.seated.filter((session) => answersOf(session, claim).length);
  return able.find(({ player }) => player === claim.player) ?? able.at(0);
}

/** The claims that this device can answer, and any countdown, which is for all to see. @param {View} view */
export const claimQuestions = ({ room }) =>
  (room.claims ?? []).flatMap((each) => question(each) ?? []);

/** @param {Claim} claim */
function question(claim) {
  const { number, name, stage, until = 0 } = claim;
  const session = answerer(claim);
  const isFromHere = group.sessions.some(
    ({ entrance, claiming }) => entrance.type === "claim" && claiming?.claim.number === number,
  );
  if (stage === "countdown" ? isFromHere : !session) return null;
  const isHolder = session?.player === claim.player;
  const seconds = until && secondsUntil(until, group.now);
  const isAsked = isHolder || stage === "waiting";
  return h(
    "div.call",
    { key: `claim/${number}/${stage}` },
    h(
      "div",
      {},
      isAsked && h("p", { role: "alert" }, h("strong", {}, t("claim.ask-table", { name }))),
      isHolder && stage !== "countdown" && h("p.quiet", {}, t("browser.seat-would-move")),
      stage === "countdown" && h("p", {}, t("claim.countdown", { name, seconds })),
      claim.holds_time && h("p.quiet", {}, t("claim.time-waits", { name })),
    ),
    stage === "asking" && h("span.countdown", { role: "timer" }, t("browser.seconds", { seconds })),
    session &&
      h(
        "div.buttons.settling",
        {},
        answersOf(session, claim).map((answer) => commandButton(answer, session.act)),
      ),
  );
}

/** How a claim from this device stands, and a way to give it up. @param {Session} session */
export function claimantWait(session) {
  const { claiming, now } = session;
  return [
    h(
      "div",
      {},
      h("p", {}, claiming ? standing(claiming, now) : t("connection.connecting")),
      claiming?.claim.holds_time && h("p.quiet", {}, t("claim.time-waits", claiming.claim)),
    ),
    h("button.settling", { onclick: () => withdraw(session) }, t("word.cancel")),
  ];
}

/** @param {Claiming} claiming @param {number} now */
function standing({ claim: { name, stage, until = 0 }, approvers = [], locked = false }, now) {
  if (stage !== "waiting") return t(`claim.${stage}`, { name, seconds: secondsUntil(until, now) });
  return t(approvers.length ? "claim.waiting" : "claim.unattended", { name, approvers, locked });
}
