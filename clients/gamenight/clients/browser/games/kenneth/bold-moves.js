/** Accusing and guessing: the same two buttons on every player's screen. */

/** @import { Command } from "../../types.js" */
/** @import { KennethHolder, KennethScene } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { commandButton, offered } from "../../ui/commands.js";
import { openDialog } from "../../ui/dialog.js";
import { lazy } from "../../ui/lazy.js";
import { mention } from "../../ui/problem.js";
import { crossedPlayers } from "./crossings.js";
import { openGuess } from "./locations.js";

/** Only a device that several players share needs it. */
export const passing = lazy(() => import("./passing.js"));

/** Open dialogs act on the latest scene, not the one that they were opened in. @type {KennethScene} */
let latest;

/** @param {KennethHolder} holder @returns {KennethHolder} */
const refreshed = (holder) =>
  latest.holders.find(({ player }) => player === holder.player) ?? { ...holder, offers: [] };

/**
 * Asks which of the device's players is acting, if it has several.
 * @param {KennethScene} scene @param {string} question
 * @param {KennethHolder[]} holders @param {(holder: KennethHolder) => void} proceed
 */
const asWhom = ({ shared }, question, holders, proceed) =>
  shared ? passing()?.askWho(question, holders, proceed) : proceed(holders[0]);

/** @param {KennethScene} scene */
export function boldMoves(scene) {
  latest = scene;
  // Everyone is listed, since who is offered the guess is the secret.
  const guess = () =>
    asWhom(scene, "browser.kenneth.who-guesses", scene.holders, (holder) =>
      openGuess(scene, (location) => sendGuess(refreshed(holder), location)),
    );
  const isBarred = Boolean(scene.table.guess_barred) || scene.looking.length > 0;
  return h(
    "div.buttons",
    {},
    accuseButton(scene),
    h("button", { "aria-disabled": isBarred, onclick: guess }, t("command.kenneth.guess")),
  );
}

/** While guessing is barred, everyone is given the same reason. @param {KennethHolder} guesser @param {number} location */
function sendGuess({ offers, act, hand }, location) {
  const [guess] = offered(offers, "kenneth.guess");
  const { guess_barred, clock } = latest.table;
  if (guess) act({ ...guess, location });
  else if (!guess_barred) mention({ code: hand?.location ? "kenneth.not-kenneth" : "not-offered" });
  else mention({ code: clock.left_ms ? "kenneth.vote-running" : "kenneth.time-is-up" });
}

/** @param {KennethScene} scene */
export function accuseButton(scene) {
  const able = scene.holders.filter(({ offers }) => offered(offers, "kenneth.accuse").length);
  const onclick = () => asWhom(scene, "browser.kenneth.who-accuses", able, openAccusation);
  return h("button", { "aria-disabled": !able.length, onclick }, t("browser.kenneth.accuse"));
}

/** @param {KennethHolder} accuser */
function openAccusation(accuser) {
  openDialog(
    () => t("browser.kenneth.who"),
    () => {
      const { offers, act } = refreshed(accuser);
      const crossed = crossedPlayers.of(latest);
      const question = latest.table.last_call && "kenneth.last-accusation";
      const button = (/** @type {Command} */ command) => {
        const isCrossed = crossed.includes(Number(command.suspect));
        return commandButton(command, act, { class: isCrossed && "crossed" }, question);
      };
      const buttons = offered(offers, "kenneth.accuse").map(button);
      return buttons.length ? buttons : h("p", {}, t("error.not-offered"));
    },
  );
}
