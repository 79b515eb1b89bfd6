/** Accusing and guessing: the same two buttons on every player's screen. */

/** @import { KennethScene } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { commandButtons, offered } from "../../ui/commands.js";
import { openDialog } from "../../ui/dialog.js";
import { openGuess } from "./locations.js";

/** Open dialogs act on the latest scene, not the one that they were opened in. @type {KennethScene} */
let latest;

/** @param {KennethScene} scene */
export function boldMoves(scene) {
  latest = scene;
  return h(
    "div.buttons",
    {},
    accuseButton(scene),
    h(
      "button",
      { "aria-disabled": Boolean(scene.table.guess_barred), onclick: () => openGuess(() => latest) },
      t("command.kenneth.guess"),
    ),
  );
}

/** @param {KennethScene} scene */
export function accuseButton({ actions }) {
  const idle = offered(actions, "kenneth.accuse").length === 0;
  return h(
    "button",
    { "aria-disabled": idle, onclick: openAccusation },
    t("browser.kenneth.accuse"),
  );
}

function openAccusation() {
  openDialog(
    () => t("browser.kenneth.who"),
    () => {
      const buttons = commandButtons(latest.actions, latest.act, "kenneth.accuse");
      return buttons.length ? buttons : h("p", {}, t("error.not-offered"));
    },
  );
}
