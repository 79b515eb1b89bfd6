/** An exported file: choosing it, listing its rounds and playing one. It never leaves the device. */

/** @import { Problem, Replay } from "../types.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { problemOf } from "../net/http.js";
import { readExport } from "../saved/export.js";
import { heading, pager, roundCard, titleOf } from "./past.js";
import { replayTable } from "./replay-table.js";

const ROUNDS_TO_A_PAGE = 20;

/**
 * The file that was chosen last. It has neither rounds nor a problem while it is being read.
 * @type {{name: string, page: number, rounds?: Replay[], problem?: Problem} | undefined}
 */
let chosen;

export function fileScreen() {
  // The round is in the browser's history and not in the address, which could not reopen the file.
  const replay = chosen?.rounds?.[history.state?.round];
  return replay ? roundPage(replay) : listPage();
}

/** @param {Replay} replay */
function roundPage(replay) {
  const back = h("button", { onclick: () => history.back() }, t("browser.all-rounds"));
  return h(
    "div.stack.replay",
    { key: "round" },
    heading(titleOf(replay.number, replay.game), back),
    replayTable(replay, null),
  );
}

function listPage() {
  const input = h("input.unseen", { type: "file", onchange: choose });
  return h(
    "div.stack.rounds",
    { key: "list" },
    heading(t("browser.open-file"), h("a.button", { href: "#" }, t("browser.file.home"))),
    h(
      "div.panel",
      {},
      h("p", {}, t("browser.file.about")),
      h("label.button", { class: !chosen?.rounds && "primary" }, t("browser.file.pick"), input),
    ),
    chosen && contents(chosen),
  );
}

/** @param {{target: HTMLInputElement}} event */
async function choose({ target }) {
  const file = target.files?.[0];
  if (!file) return;
  // Otherwise, choosing the same file again after mending it would not count as a change.
  target.value = "";
  history.replaceState(null, "");
  const reading = (chosen = { name: file.name, page: 1 });
  const outcome = await readExport(file).then(
    (rounds) => ({ rounds }),
    (error) => ({ problem: problemOf(error) }),
  );
  Object.assign(reading, outcome);
}

/** @param {NonNullable<typeof chosen>} file */
function contents(file) {
  const { name, page, rounds, problem } = file;
  // Not `explain`, which would put the line's number in front of a sentence that already has it.
  if (problem)
    return h("p.panel.refused", { role: "alert" }, t(errorKey(problem), problem.details));
  if (!rounds) return h("p.waiting", { role: "status" }, t("browser.loading"));
  if (!rounds.length)
    return h("p.panel", { role: "alert" }, t("browser.file.empty", { file: name }));
  const first = (page - 1) * ROUNDS_TO_A_PAGE;
  const shown = rounds.slice(first, first + ROUNDS_TO_A_PAGE);
  const turnTo = (/** @type {number} */ to) => {
    file.page = to;
    scrollTo(0, 0);
  };
  return [
    h(
      "h2",
      { "aria-live": "polite" },
      h("bdi", {}, name),
      ` · ${t("history.round-count", { count: rounds.length })}`,
    ),
    h(
      "ol.stack",
      {},
      shown.map((replay, place) => card(replay, first + place)),
    ),
    pager({ page, pages: Math.ceil(rounds.length / ROUNDS_TO_A_PAGE) }, turnTo),
  ];
}

/** @param {Problem} problem */
const errorKey = ({ code }) => `browser.error.${code}`;

/** @param {Replay} replay @param {number} index */
function card({ number, game, players, frames }, index) {
  const { at, notices = [] } = frames[frames.length - 1];
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    history.pushState({ round: index }, "");
    scrollTo(0, 0);
  };
  const listing = { number, game, players, ended_at: at, result: notices.at(-1) };
  return roundCard(listing, { href: "#file", onclick });
}
