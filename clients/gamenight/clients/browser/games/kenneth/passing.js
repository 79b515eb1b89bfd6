/** Cards on a device that several players share. Every player's steps are the same. */

/** @import { KennethHolder, KennethScene } from "./types.js" */
import { h } from "../../lib/dom.js";
import { tab } from "../../lib/storage.js";
import { nameOf, t } from "../../lib/words.js";
import { openDialog } from "../../ui/dialog.js";
import { nextToLook, turnSight } from "../../ui/turn.js";
import { card, hasPeeked, hideCard, isWordy, seal } from "./card.js";

/**
 * Whom the clock was last seen to wait for, and who has passed the device on. The server forgets
 * both once it stops waiting.
 * @param {KennethScene} scene @returns {{id: string, awaited: number[], done: number[]}}
 */
function passesIn({ id }) {
  const fresh = { id, awaited: [], done: [] };
  const kept = tab.get("passes", fresh);
  return kept.id === id ? kept : fresh;
}

/** The next player's card, until all have had theirs, even if the clock no longer waits. @param {KennethScene} scene */
export function passRound(scene) {
  const { looking, holders } = scene;
  const passes = passesIn(scene);
  if (looking.length) tab.set("passes", { ...passes, awaited: looking });
  const late = passes.awaited.filter((player) => !passes.done.includes(player));
  const holder = nextToLook(looking.length ? scene : { holders, looking: late });
  return holder && passOn(scene, holder);
}

/** @param {KennethScene} scene @param {KennethHolder} holder */
function passOn(scene, holder) {
  const { player, act } = holder;
  const isAwaited = scene.looking.length > 0;
  const done = () => {
    const passes = passesIn(scene);
    tab.set("passes", { ...passes, done: [...passes.done, player] });
    hideCard();
    return isAwaited && act({ type: "looked" });
  };
  return h(
    "div.stack.passing.settling",
    { key: player, mount: isAwaited ? turnSight.watch : undefined },
    h("h2", {}, t("browser.pass-to", { player })),
    card(scene, holder),
    h("button", { "aria-disabled": !hasPeeked(scene, player), onclick: done }, t("command.looked")),
    // Someone who has left the sofa must not keep the others from accusing and guessing.
    !isAwaited && h("button", { onclick: done }, t("browser.kenneth.look-later")),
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
