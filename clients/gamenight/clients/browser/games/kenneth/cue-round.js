/** A round with cue cards: the turn at the top, and under it what each player has answered. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Player } from "../../types.js" */
/** @import { KennethScene, Over } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { canCross, crossedPlayers } from "./crossings.js";
import { cuePrompt } from "./cue-prompt.js";
import { answersOf, evidenceIn, testimony } from "./evidence.js";
import { foldedLocations, locationsPanel } from "./locations.js";
import { kennethsOf, unmasked } from "./reveal.js";
import { desk, moveOn, prompt, seatOf, standing } from "./round.js";

/** @param {KennethScene} scene */
export function inPlay(scene) {
  const { table, players, looking, talk } = scene;
  const evidence = evidenceIn(scene);
  const dossier = (/** @type {Player} */ player) => {
    const { plate, props } = seatOf(scene, player);
    return h(
      "li",
      { key: player.id, ...props },
      h("div.heading", {}, plate, crossButton(scene, player.id)),
      testimony(answersOf(evidence, player.id)),
    );
  };
  const isAsking = !table.ballot && !table.last_call && !looking.length;
  return h(
    "div.kenneth.cued",
    {},
    h(
      "div.stack",
      {},
      desk(scene),
      h(
        "section.panel.floor",
        { class: table.ballot && "voting" },
        isAsking ? cuePrompt(scene) : prompt(scene),
        table.ballot && theCase(scene, table.ballot.suspect),
      ),
      dossiers(players.map(dossier), moveOn(scene)),
    ),
    h("div.stack", {}, talk.panel, scene.live ? locationsPanel(scene) : foldedLocations(scene)),
  );
}

/** The evidence again, now that everyone's part is known. @param {KennethScene<Over>} scene */
export function afterwards(scene) {
  const evidence = evidenceIn(scene);
  const dossier = (/** @type {Player} */ player) => {
    const said = testimony(answersOf(evidence, player.id));
    const isKenneth = kennethsOf(scene.table).includes(player.id);
    return said && h("li", { class: isKenneth && "accused" }, unmasked(scene, player), said);
  };
  return dossiers(scene.players.map(dossier));
}

/** @param {Child[]} each @param {Child} [below] */
const dossiers = (each, below) =>
  h(
    "section.panel.evidence",
    {},
    h("h2", {}, t("browser.kenneth.evidence")),
    h("ul.dossiers", {}, each),
    below,
  );

/** What the suspect has answered, right under the vote. @param {KennethScene} scene @param {number} player */
function theCase(scene, player) {
  const label = t("browser.kenneth.answers-of", { player });
  return h(
    "div.case",
    { tabindex: 0, role: "group", "aria-label": label },
    tally(scene),
    h("h3", {}, label),
    testimony(answersOf(evidenceIn(scene), player)) ||
      h("p.quiet", {}, t("browser.kenneth.no-answer")),
  );
}

/** Who accused and who has voted. The seats say so too, but far below. @param {KennethScene} scene */
function tally({ table, players }) {
  const votes = players.flatMap(({ id, name }) => {
    const [state, words] = standing(table, id);
    const hasVoted = state === "agreed" || state === "refused";
    return hasVoted ? [h("span", { key: id }, h("bdi", {}, name), " ", words), " "] : [];
  });
  return h("p.tally.quiet", {}, votes);
}

/** @param {KennethScene} scene @param {number} player */
function crossButton(scene, player) {
  if (!canCross(scene) || player === scene.you) return null;
  const props = {
    "aria-label": t("browser.kenneth.cross-player", { player }),
    "aria-pressed": crossedPlayers.of(scene).includes(player),
    title: t("browser.kenneth.cross-out"),
    onclick: () => crossedPlayers.toggle(scene, player),
  };
  return h("button.cross", props, t("browser.kenneth.cross"));
}
