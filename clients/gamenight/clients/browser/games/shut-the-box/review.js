/** A finished round against perfect play. The server does the judging. */

/** @import { Replay } from "../../types.js" */
/** @import { Decision, Summary, Turn } from "./types.js" */
import { h } from "../../lib/dom.js";
import { figure, signed, t } from "../../lib/words.js";
import { labelOf } from "../../ui/commands.js";
import { grid } from "../../ui/parts.js";
import { percent, plots } from "./odds.js";
import { die, leversUpTo } from "./pieces.js";

/** @param {number} points */
const inPoints = (points) => figure(points, { maximumFractionDigits: 2 });

/** With a score to beat, what counts is the chance of beating it. @param {Turn} turn @returns {Decision | undefined} */
function costliest({ review }) {
  const mistakes = review.decisions.filter(({ mistake }) => mistake);
  return mistakes.sort((a, b) => (b.chance_cost ?? 0) - (a.chance_cost ?? 0) || b.cost - a.cost)[0];
}

/** A player's costliest move, or for an onlooker everyone's. @param {Replay<Summary>} replay @param {string} [name] */
export function lesson({ summary }, name) {
  const own = summary.turns.filter(({ player }) => player === name);
  const turns = own.length ? own : summary.turns.filter(costliest);
  return (
    turns.length > 0 &&
    h(
      "div.lessons",
      {},
      turns.map((turn) => lessonOf(turn, summary.levers)),
    )
  );
}

/** @param {Turn} turn @param {number} levers */
function lessonOf(turn, levers) {
  const worst = costliest(turn);
  const { luck, skill, to_beat } = turn.review;
  const verdict = h(
    "p.quiet",
    {},
    `${t("box.luck")} ${signed(luck)} · ${t("box.skill")} ${signed(skill)}`,
  );
  const title = h(
    "h2",
    {},
    h("bdi", {}, turn.player),
    " · ",
    t(worst ? "box.costliest" : "box.no-mistakes"),
  );
  if (!worst) return h("section.panel.lesson", {}, title, verdict);
  const { move, chosen, best, cost, chance_cost, dice } = worst;
  return h(
    "section.panel.lesson.costly",
    {},
    title,
    h("div.position", {}, t("browser.box.move", { move }), dice.map(die)),
    h(
      "dl.comparison",
      {},
      h("dt", {}, t("box.played")),
      outcome(levers, worst, chosen),
      h("dt", {}, t("box.best")),
      outcome(levers, worst, best),
    ),
    h(
      "p",
      {},
      h("strong", {}, t("browser.box.cost", { points: inPoints(cost) })),
      chance_cost
        ? ` ${t("browser.box.chance-cost", { score: to_beat, best: percent(best.odds.beat_chance ?? 0), chosen: percent(chosen.odds.beat_chance ?? 0) })}`
        : null,
    ),
    verdict,
  );
}

/** A move in words and on a small row of levers. @param {number} levers @param {Decision} decision @param {Decision["best"]} option */
function outcome(levers, { open }, { move }) {
  const state = (/** @type {number} */ lever) =>
    move.levers?.includes(lever) ? "picked" : !open.includes(lever) && "closed";
  const row = leversUpTo(levers).map((lever) =>
    h("span", { class: state(lever) }, open.includes(lever) && lever),
  );
  return h(
    "dd",
    {},
    h("strong", {}, labelOf(move)),
    h("span.miniature", { "aria-hidden": true }, row),
  );
}

/** @param {Replay<Summary>} replay */
export const review = ({ summary }) => summary.turns.map(turnReview);

/** @param {Turn} turn */
function turnReview(turn) {
  const { expected_score, luck, skill, decisions } = turn.review;
  const worst = costliest(turn);
  const figures = {
    "box.expected-score": figure(expected_score),
    "box.luck": signed(luck),
    "box.skill": signed(skill),
    "box.score": String(turn.score),
  };
  const columns = [t("browser.box.moves"), t("box.played"), t("box.best"), t("box.cost")];
  return h(
    "section.panel.review",
    {},
    h("h2", {}, t("box.review"), " · ", h("bdi", {}, turn.player)),
    h(
      "dl.figures",
      {},
      Object.entries(figures).map(([key, value]) =>
        h("div", {}, h("dt", {}, t(key)), h("dd", {}, value)),
      ),
    ),
    h("p.quiet", {}, t("browser.box.luck-and-skill")),
    plots(turn.review),
    decisions.length > 0 && [
      grid(columns, decisions.map(decisionLine), (row) => decisions[row] === worst),
      h("p.quiet", {}, t("browser.box.forced")),
    ],
  );
}

/** @param {Decision} decision */
function decisionLine({ move, chosen, best, cost, chance_cost, mistake }) {
  const costs = [inPoints(cost), chance_cost ? h("small", {}, percent(chance_cost)) : null];
  return [
    move,
    [labelOf(chosen.move), mistake && h("small.mistake", {}, `✕ ${t("box.mistake")}`)],
    chosen.best ? "✓" : labelOf(best.move),
    chosen.best ? "–" : costs,
  ];
}
