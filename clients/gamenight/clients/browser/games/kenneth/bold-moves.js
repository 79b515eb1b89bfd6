/** Accusing and guessing: the same two buttons on every player's screen. */

/** @import { KennethHolder, KennethScene } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { commandButtons, offered } from "../../ui/commands.js";
import { openDialog } from "../../ui/dialog.js";
import { openGuess } from "./locations.js";
import { asWhom } from "./passing.js";

/** Open dialogs act on the latest scene, not the one that they were opened in. @type {KennethScene} */
let latest;

/** @param {KennethHolder} holder @returns {KennethHolder} */
const refreshed = (holder) =>
  latest.holders.find(({ player }) => player === holder.player) ?? { ...holder, offers: [] };

/** @param {KennethScene} scene */
export function boldMoves(scene) {
  latest = scene;
  // Everyone is listed, since who is offered the guess is the secret.
  const guess = () =>
    asWhom(scene, "browser.kenneth.who-guesses", scene.holders, (holder) =>
      openGuess(scene, () => refreshed(holder)),
    );
  const isBarred = Boolean(scene.table.guess_barred) || scene.looking.length > 0;
  return h(
    "div.buttons",
    {},
    accuseButton(scene),
    h("button", { "aria-disabled": isBarred, onclick: guess }, t("command.kenneth.guess")),
  );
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
      const buttons = commandButtons(offers, act, "kenneth.accuse");
      return buttons.length ? buttons : h("p", {}, t("error.not-offered"));
    },
  );
}
