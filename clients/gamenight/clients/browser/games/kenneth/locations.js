/** The list of possible locations: crossing out in private, and guessing. */

/** @import { KennethHolder, KennethScene } from "./types.js" */
import { h } from "../../lib/dom.js";
import { device } from "../../lib/storage.js";
import { language, t, translate } from "../../lib/words.js";
import { offered } from "../../ui/commands.js";
import { confirmFirst, openDialog } from "../../ui/dialog.js";
import { panel } from "../../ui/parts.js";
import { mention } from "../../ui/problem.js";

const ROUNDS_REMEMBERED = 20;

/** @returns {Record<string, number[]>} */
const allCrossings = () => device.get("crossed-out", {});

/** @param {KennethScene} scene */
const keyOf = ({ id, you }) => `${id}/${you}`;

/** Nobody crosses out on a shared screen, where it would show who needs to. @param {KennethScene} scene */
const crossedOut = (scene) => (scene.shared ? [] : (allCrossings()[keyOf(scene)] ?? []));

/** @param {KennethScene} scene @param {number} place */
function toggle(scene, place) {
  const crossed = crossedOut(scene);
  const next = crossed.includes(place)
    ? crossed.filter((other) => other !== place)
    : [...crossed, place];
  const rounds = Object.entries({ ...allCrossings(), [keyOf(scene)]: next });
  device.set("crossed-out", Object.fromEntries(rounds.slice(-ROUNDS_REMEMBERED)));
}

/** @param {KennethScene} scene @param {((place: number) => void) | undefined} tap @param {boolean} [toggles] */
function list(scene, tap, toggles) {
  const crossed = crossedOut(scene);
  const item = (/** @type {import("../../types.js").Term} */ term, /** @type {number} */ place) => {
    const isCrossed = crossed.includes(place);
    const props = { class: isCrossed && "crossed", dir: "auto" };
    const button = { ...props, "aria-pressed": toggles && isCrossed, onclick: () => tap?.(place) };
    return h(
      "li",
      {},
      tap ? h("button", button, translate(term)) : h("span", props, translate(term)),
    );
  };
  return h("ul.locations", { lang: language }, scene.setup.locations.map(item));
}

/** @param {KennethScene} scene */
export function locationsPanel(scene) {
  const canCross = !scene.shared && scene.holders.length > 0;
  return panel(
    t("kenneth.locations"),
    canCross && h("p.quiet", {}, t("browser.kenneth.cross-out")),
    list(scene, (canCross && ((place) => toggle(scene, place))) || undefined, true),
  );
}

/** Everyone gets the same steps, so that opening them gives nobody away. @param {KennethScene} scene @param {() => KennethHolder} guesser */
export function openGuess(scene, guesser) {
  const send = (/** @type {number} */ location) => {
    const { offers, act, hand } = guesser();
    const [guess] = offered(offers, "kenneth.guess");
    if (guess) act({ ...guess, location });
    else mention({ code: hand?.location ? "kenneth.not-kenneth" : "not-offered" });
  };
  const pick = (/** @type {number} */ place) => {
    const question = t("confirm.kenneth.guess", { location: scene.setup.locations[place] });
    confirmFirst(question, t("command.kenneth.guess"), () => send(place));
  };
  openDialog(
    () => t("command.kenneth.guess"),
    () => [h("p.quiet", {}, t("browser.kenneth.decoy")), list(scene, pick)],
  );
}
