/** The cue cards that a round has asked, and what each player answered. */

/** @import { Props } from "../../lib/dom.js" */
/** @import { Exchange, KennethScene, Over, Playing } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t, translate } from "../../lib/words.js";

/** Oldest first. @param {KennethScene<Playing | Over>} scene @returns {Exchange[]} */
export const exchangesIn = ({ table: { cues = [] }, setup: { cue_cards = [] } }) =>
  cues.map((cue, place) => ({ ...cue, ...cue_cards[cue.card], number: place + 1 }));

/** All but a question that still waits for its answer. @param {KennethScene<Playing | Over>} scene */
export function evidenceIn(scene) {
  const { table } = scene;
  const isOpen = table.type === "kenneth.playing" && table.answering;
  return exchangesIn(scene).slice(0, isOpen ? -1 : undefined);
}

/** @param {Exchange[]} evidence @param {number} player */
export const answersOf = (evidence, player) => evidence.filter((each) => each.player === player);

/** Its number shows what the player had heard by then. @param {Exchange} exchange @param {Props} [props] */
export const exchangeLine = ({ number, question, answers, answer }, props) =>
  h(
    "li.exchange",
    { key: number, ...props },
    h("span.number", {}, number),
    " ",
    h(
      "span",
      {},
      h("span.asked", {}, translate(question)),
      " ",
      answer == null
        ? h("em", {}, t("browser.kenneth.no-answer"))
        : h("strong", {}, translate(answers[answer])),
    ),
  );

/** @param {Exchange[]} exchanges */
export const testimony = (exchanges) =>
  exchanges.length > 0 &&
  h(
    "ol.testimony",
    {},
    exchanges.map((each) => exchangeLine(each)),
  );

/** A card's three answers, with any that was given marked. @param {Exchange} exchange @param {Props} [props] */
export const answerList = ({ answers, answer }, props) =>
  h(
    "ul.options",
    { class: answer != null && "decided", ...props },
    answers.map((each, place) => h("li", { "aria-current": place === answer }, translate(each))),
  );
