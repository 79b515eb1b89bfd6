/** The view of Kenneth. Outside the open card, nothing is drawn differently for Kenneth. */

/** @import { Act, Command, GameView } from "../types.js" */
/** @import { KennethScene, Lobby, Over, Playing, Settings } from "./kenneth/types.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { offered } from "../ui/commands.js";
import { reportNotLoaded, withChapter } from "../ui/lazy.js";
import { reportFailure } from "../ui/problem.js";
import { reveal } from "./kenneth/reveal.js";
import { awaited, inPlay, isTyped } from "./kenneth/round.js";

/** @type {GameView} */
export const view = {
  /** @param {Lobby} lobby @param {{code: string, controls: Command[], act: Act}} room */
  extras({ deck_size }, { code, controls, act }) {
    const size = t("kenneth.deck-size", { count: deck_size });
    if (!offered(controls, "kenneth.use-deck").length) return h("p.quiet", {}, size);
    const onclick = () =>
      withChapter(import("./kenneth/deck-editor.js"), "decks").then(
        ({ openEditor }) => openEditor(code, act).catch(reportFailure),
        reportNotLoaded,
      );
    return h("button", { onclick }, `${t("deck.title")}: ${size}`);
  },

  /** @param {KennethScene<Playing | Over>} scene */
  round: ({ table, ...rest }) =>
    table.type === "kenneth.over" ? reveal({ ...rest, table }) : inPlay({ ...rest, table }),

  /** @param {KennethScene} scene */
  drawsTalk: (scene) => scene.table.type === "kenneth.playing" && isTyped(scene),

  /** @param {Playing} table */
  wait(table) {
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
