/** The view of Kenneth. Outside the open card, nothing is drawn differently for Kenneth. */

/** @import { Act, Command, GameView, Replay } from "../types.js" */
/** @import { KennethScene, Lobby, Over, Playing, Settings, Setup, Summary } from "./kenneth/types.js" */
import { gameFile } from "../games.js";
import { h } from "../lib/dom.js";
import { loadAllTerms, t } from "../lib/words.js";
import { offered } from "../ui/commands.js";
import { lazy, openOnceLoaded, withChapter, withSheet } from "../ui/lazy.js";
import { reportFailure } from "../ui/problem.js";
import { awaitedByTap } from "../ui/sending.js";
import { reveal } from "./kenneth/reveal.js";
import { awaited, hasCueCards, inPlay, isTyped } from "./kenneth/round.js";

const BOTS_FOR_ONE = 3;

const cueRounds = lazy(async () => {
  const code = withSheet(import("./kenneth/cue-round.js"), gameFile("kenneth/cue-round", "css"));
  // With their words, so that the first cards never show in English.
  return (await Promise.all([code, loadAllTerms()]))[0];
});
const reviews = lazy(() =>
  withSheet(import("./kenneth/review.js"), gameFile("kenneth/review", "css")),
);

/** @type {GameView} */
export const view = {
  /** @param {Lobby} lobby @param {{code: string, controls: Command[], act: Act}} room */
  extras({ deck_size }, { code, controls, act }) {
    const size = t("kenneth.deck-size", { count: deck_size });
    if (!offered(controls, "kenneth.use-deck").length) return h("p.quiet", {}, size);
    const onclick = () =>
      openOnceLoaded(
        () => withChapter(import("./kenneth/deck-editor.js"), "decks"),
        ({ openEditor }) => awaitedByTap(openEditor(code, act)).catch(reportFailure),
      );
    return h("button", { onclick }, `${t("deck.title")}: ${size}`);
  },

  /** @param {KennethScene<Playing | Over>} scene */
  round({ table, ...rest }) {
    if (table.type === "kenneth.over")
      return [
        reveal({ ...rest, table }),
        table.cues && cueRounds()?.afterwards({ ...rest, table }),
      ];
    return (hasCueCards(rest) ? cueRounds()?.inPlay : inPlay)?.({ ...rest, table });
  },

  /** @param {Settings} settings */
  againstBots: (level, settings) => [
    { type: "configure", settings: { ...settings, cue_cards: true } },
    ...Array(BOTS_FOR_ONE).fill({ type: "add-bot", level }),
  ],

  /** @param {Settings} settings */
  mootSettings: ({ cue_cards }) => (cue_cards ? ["questions", "suggestions"] : []),

  /** @param {Replay<Summary>} replay */
  lesson: ({ summary }) => summary.review && reviews()?.lesson(summary.review),

  /** @param {Replay<Summary, Setup>} replay */
  review: (replay) => replay.summary.review && reviews()?.review(replay, replay.summary.review),

  /** @param {KennethScene<Over>} scene */
  hasReview: ({ table }) => Boolean(table.has_review),

  /** @param {KennethScene} scene */
  drawsTalk: (scene) => scene.table.type === "kenneth.playing" && isTyped(scene),

  /** @param {Playing} table */
  turnAt(table) {
    const { ballot, last_call, clock } = table;
    return {
      player: awaited(table),
      deadline: (ballot ?? last_call)?.deadline,
      roundEnds: clock.ends_at,
      vote: ballot && {
        key: `${ballot.accuser}/${ballot.suspect}`,
        question: t("kenneth.ballot", ballot),
        command: "kenneth.vote",
      },
    };
  },

  /** @param {Settings} [settings] */
  rules(settings) {
    const alias = settings?.alias ?? t("game.kenneth");
    const keys = [
      "rules.kenneth",
      ...(settings?.kenneths === 2 ? ["rules.kenneth.2"] : []),
      ...(settings?.cue_cards ? ["rules.kenneth.cue_cards"] : []),
      ...(settings?.rules === "classic" ? ["rules.kenneth.classic"] : []),
    ];
    return keys.flatMap((key) => t(key, { alias }).split("\n"));
  },

  /** @param {Lobby} lobby */
  totals: ({ totals }) => ({
    columns: [t("kenneth.points")],
    rows: [...totals]
      .sort((a, b) => b.points - a.points)
      .map(({ player, points }) => ({ player, figures: [points] })),
    notes: [],
  }),
};
