/** Cards on a device that several players share. Every player's steps are the same. */

/** @import { KennethHolder, KennethScene } from "./types.js" */
import { h } from "../../lib/dom.js";
import { nameOf, t } from "../../lib/words.js";
import { openDialog } from "../../ui/dialog.js";
import { turnSight } from "../../ui/turn.js";
import { card, hasPeeked, hideCard, isWordy, seal } from "./card.js";

/** @param {KennethScene} scene @param {KennethHolder} holder */
export function passOn(scene, holder) {
  const { player, act } = holder;
  const done = () => {
    hideCard();
    return act({ type: "looked" });
  };
  return h(
    "div.stack.passing.settling",
    { key: player, mount: turnSight.watch },
    h("h2", {}, t("browser.pass-to", { player })),
    card(scene, holder),
    h("button", { "aria-disabled": !hasPeeked(scene, player), onclick: done }, t("command.looked")),
  );
}

/** In place of one player's card, the way to each player's own. @param {KennethScene} scene */
export function cards(scene) {
  const recheck = (/** @type {KennethHolder} */ holder) => {
    hideCard();
    openDialog(
      () => t("browser.pass-to", { player: holder.player }),
      (close) => [
        h("div.stack.settling", { class: isWordy(scene) && "wordy" }, card(scene, holder)),
        h("button", { onclick: close }, t("command.looked")),
      ],
    );
  };
  return h(
    "button.card",
    { onclick: () => askWho("browser.kenneth.whose-card", scene.holders, recheck) },
    seal(t("browser.kenneth.cards"), t("browser.kenneth.recheck")),
  );
}

/**
 * Asks which of the device's players is acting.
 * @param {string} question
 * @param {KennethHolder[]} holders @param {(holder: KennethHolder) => void} proceed
 */
export function askWho(question, holders, proceed) {
  const choice = (/** @type {KennethHolder} */ holder, /** @type {() => void} */ close) => {
    const onclick = () => {
      close();
      proceed(holder);
    };
    return h("button", { onclick }, h("bdi", {}, nameOf(holder.player)));
  };
  openDialog(
    () => t(question),
    (close) => holders.map((holder) => choice(holder, close)),
  );
}
