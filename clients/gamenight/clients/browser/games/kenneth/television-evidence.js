/** Cue cards' answers on a television, player by player. Where room is short, the oldest go. */

/** @import { Player } from "../../types.js" */
/** @import { Exchange, KennethScene, Over } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { region, spare } from "../../television/fit.js";
import { named } from "../../television/parts.js";
import { answersOf, evidenceIn, exchangeLine } from "./evidence.js";
import { kennethsOf } from "./reveal.js";

/** More than any screen has room for. */
const MOST_ANSWERS = 40;

/** @param {KennethScene} scene */
export const evidenceRegion = (scene) =>
  board("everyone", t("browser.kenneth.evidence"), scene.players, evidenceIn(scene));

/** @param {KennethScene} scene @param {number} player the suspect */
export const caseRegion = (scene, player) =>
  board(
    "one-suspect",
    t("browser.kenneth.answers-of", { player }),
    scene.players,
    answersOf(evidenceIn(scene), player),
  );

/** The bluffs, now that they are known to be. They give way before the cards do. @param {KennethScene<Over>} scene */
export function kennethsAnswers(scene) {
  const kenneths = kennethsOf(scene.table);
  const bluffs = evidenceIn(scene).filter(({ player }) => kenneths.includes(player));
  return bluffs.length > 0 && h("div.bluffs.epilogue", {}, byPlayer(scene.players, bluffs));
}

/** @param {string} key @param {string} title @param {Player[]} players @param {Exchange[]} exchanges */
const board = (key, title, players, exchanges) =>
  region(
    "section.board.hearing",
    { key, class: key, most: 1.4 },
    h("h2", {}, title),
    exchanges.length ? byPlayer(players, exchanges) : h("p.aside-note", {}, t("browser.no-talk")),
    h("p.aside-note.instead", {}, t("television.kenneth.earlier-on-phones")),
  );

/** A name goes with the last of its answers. @param {Player[]} players @param {Exchange[]} exchanges */
function byPlayer(players, exchanges) {
  const latest = exchanges.slice(-MOST_ANSWERS);
  const byAge = (/** @type {Exchange} */ each) => spare(1 + latest.length - latest.indexOf(each));
  return players.map((player) => {
    const own = answersOf(latest, player.id);
    const lines = own.map((each) => exchangeLine(each, byAge(each)));
    return (
      own.length > 0 &&
      h(
        "div.witness",
        { key: player.id, ...byAge(own[own.length - 1]) },
        named(player),
        h("ol", {}, lines),
      )
    );
  });
}
