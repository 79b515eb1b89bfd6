/** A finished round with its controls. The table comes first, so it is on screen from the start. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Player, Replay } from "../types.js" */
import { gameView } from "../games.js";
import { h } from "../lib/dom.js";
import { speakOf, t, tell } from "../lib/words.js";
import { withText } from "../ui/parts.js";
import { Playback } from "./playback.js";

/** @type {WeakMap<Replay, Playback>} */
const playbacks = new WeakMap();

const oneColumn = matchMedia("not all and (min-width: 60rem)");

/**
 * @param {Replay} replay @param {Child} links what to show beside the table
 * @param {string} [yourName] as the round has it, for someone who played in it
 */
export function replayTable(replay, links, yourName) {
  const playback = playbacks.get(replay) ?? new Playback(replay);
  playbacks.set(replay, playback);
  playback.keepTime();
  const game = gameView(replay.game);
  speakOf(replay.players, replay.setup.settings);
  const { scene } = playback;
  const review = game?.review?.(replay, yourName);
  return [
    h(
      "div.room",
      {},
      h("div.stack.stage", {}, playback.hasSecrets && viewpoint(playback), game?.round(scene)),
      h("div.stack.aside", {}, game?.lesson?.(replay, yourName), links),
      transport(playback, Boolean(review)),
    ),
    review,
    h("p.unseen", { "aria-live": "polite" }, tell(scene.notices)),
  ];
}

/** @param {Playback} playback */
function viewpoint(playback) {
  const option = (/** @type {Player} */ { id }) =>
    h("option", { value: String(id) }, t("replay.as-player", { player: id }));
  const onchange = withText((id) => (playback.viewer = Number(id)));
  const options = [
    h("option", { value: "0" }, t("replay.revealed")),
    playback.replay.players.map(option),
  ];
  return h(
    "select",
    { value: String(playback.viewer), onchange, "aria-label": t("browser.viewpoint") },
    options,
  );
}

/** The controls stay in reach over the reviews, where they would seem to do nothing. */
function showTable() {
  const table = document.querySelector(".room")?.getBoundingClientRect();
  if (table && table.top + table.height / 2 < 0) scrollTo(0, 0);
}

/** On a phone the review begins with its lesson, which a wide screen has beside the table. */
function showReview() {
  const lesson = oneColumn.matches && document.querySelector(".aside > section");
  (lesson || document.querySelector(".reviews"))?.scrollIntoView();
}

/** @param {Playback} playback @param {boolean} hasReview */
function transport(playback, hasReview) {
  const { place, last, playing } = playback;
  const seek = (/** @type {number} */ to) => {
    playback.seek(to);
    showTable();
  };
  const play = () => {
    playback.play();
    showTable();
  };
  const step = (
    /** @type {number} */ to,
    /** @type {string} */ label,
    /** @type {string} */ sign,
  ) =>
    h(
      "button",
      { "aria-label": label, "aria-disabled": to < 0 || to > last, onclick: () => seek(to) },
      sign,
    );
  return h(
    "div.start-bar.transport",
    {},
    h("input", {
      type: "range",
      max: last,
      value: String(place),
      oninput: withText((to) => seek(Number(to))),
      "aria-label": t("browser.position"),
    }),
    hasReview && h("button.textual", { onclick: showReview }, t("box.review")),
    step(place - 1, t("browser.step-back"), "‹"),
    h(
      "button.primary",
      { onclick: playing ? () => playback.pause() : play },
      t(playing ? "browser.pause" : "browser.play"),
    ),
    step(place + 1, t("browser.step-on"), "›"),
    h("span.quiet", {}, `${place + 1} / ${last + 1}`),
  );
}
