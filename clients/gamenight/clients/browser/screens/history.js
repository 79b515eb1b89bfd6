/** A room's history: its standings, its evenings and their rounds. None of it needs a seat. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Evening, EveningList, Paged, RoundList, Standings } from "../types.js" */
import { h } from "../lib/dom.js";
import { date, t } from "../lib/words.js";
import { base, roomPath } from "../net/http.js";
import { panel } from "../ui/parts.js";
import { Remote } from "../ui/remote.js";
import { group } from "../visit.js";
import { heading, pager, roundCard } from "./past.js";
import { awards, podium, verdict } from "./podium.js";
import { careers, winsPlot } from "./standings.js";
import { eveningTable } from "./tonight.js";

/** @type {Intl.DateTimeFormatOptions} */
const TIME_ONLY = { dateStyle: undefined, timeStyle: "short" };

/** @type {Remote<Standings>} */
const standings = new Remote();
/** @type {Remote<EveningList>} */
const evenings = new Remote();
/** @type {Remote<Evening>} */
const evening = new Remote();
/** @type {Remote<RoundList>} */
const rounds = new Remote();
/** The page that each list was left on, so that Back returns to it. @type {Map<string, number>} */
const pagesOpen = new Map();

/** @param {string} code */
export function historyScreen(code) {
  /** @param {Standings} all @param {Child} pager */
  const draw = (all, pager) => [
    heading(all.title ?? t("room.title", { code })),
    all.rounds
      ? h(
          "div.history",
          {},
          h("div.stack", {}, leaders(all, pager), winsPlot(all.plot)),
          h("div.stack", {}, h("h2", {}, t("history.evenings")), eveningList(code), links(code)),
        )
      : [h("p.panel", {}, t("replay.none")), links(code)],
  ];
  return paged(standings, roomPath(code, "standings?"), draw);
}

/** @param {string} code @param {number} number */
export function eveningScreen(code, number) {
  const draw = (/** @type {Evening} */ shown) => [
    heading(t("history.evening", { number })),
    h(
      "div.history",
      {},
      h(
        "div.stack",
        {},
        podium(shown, group.view?.room.title, awards(shown)),
        shown.over && decidingRound(shown),
        h("section.panel", { "aria-label": t("evening.wins") }, eveningTable(shown)),
      ),
      h(
        "div.stack",
        {},
        h("h2", {}, t("evening.rounds")),
        roundList(code, `first=${shown.first_round}&last=${shown.last_round}&`),
        h("a.button", { href: "#history" }, t("evening.history")),
      ),
    ),
  ];
  return evening.show(roomPath(code, `evenings/${number}`), draw, version());
}

/** @param {string} code */
export const roundsScreen = (code) =>
  h(
    "div.stack.rounds",
    {},
    heading(t("room.replays")),
    roundList(code, "", exportLink(code)),
    h("a.button", { href: "#history" }, t("evening.history")),
  );

/** Changes whenever the open room's history may have. */
function version() {
  const { finished_rounds, evening, title, seats = [], departed = [] } = group.view?.room ?? {};
  const names = [...seats, ...departed].map(({ name }) => name);
  return JSON.stringify([finished_rounds, evening?.over, title, names]);
}

/**
 * @template {Paged} T
 * @param {Remote<T>} remote @param {string} list its path, up to where the page's number goes
 * @param {(value: T, pager: Child) => Child} draw
 */
function paged(remote, list, draw) {
  const path = `${list}page=${pagesOpen.get(list) ?? 1}`;
  const turnTo = (/** @type {number} */ page) => pagesOpen.set(list, page);
  return remote.show(path, (value) => draw(value, pager(value, turnTo)), version());
}

/** @param {Standings} all @param {Child} pager */
function leaders(all, pager) {
  const played = [
    t("history.evening-count", { count: all.evenings }),
    t("history.round-count", { count: all.rounds }),
  ];
  return panel(
    t("history.standings"),
    h("p.quiet", {}, played.join(" · ")),
    careers(all.players),
    pager,
  );
}

/** @param {string} code */
const eveningList = (code) =>
  paged(evenings, roomPath(code, "evenings?"), (list, pager) => [
    h("ol.stack", {}, list.evenings.map(eveningCard)),
    pager,
  ]);

/** @param {Evening} shown */
const eveningCard = (shown) =>
  h(
    "li.panel.evening",
    {},
    h(
      "h3",
      {},
      h("a", { href: `#evening-${shown.number}` }, date(shown.began, { dateStyle: "full" })),
    ),
    h("p", {}, h("span.quiet", {}, date(shown.began, TIME_ONLY)), " · ", verdict(shown)),
    h(
      "p.buttons",
      {},
      h(
        "a.button",
        { href: `#evening-${shown.number}` },
        t("history.round-count", { count: shown.rounds }),
      ),
      shown.over && decidingRound(shown),
    ),
  );

/** @param {Evening} shown */
const decidingRound = ({ deciding_round }) =>
  deciding_round &&
  h("a.button", { href: `#round-${deciding_round}` }, t("history.deciding-round"));

/** @param {string} code @param {string} range @param {Child} [below] */
const roundList = (code, range, below) =>
  paged(rounds, roomPath(code, `rounds?${range}`), (list, pager) =>
    list.rounds.length
      ? [
          h(
            "ol.stack",
            {},
            list.rounds
              .map((round) => roundCard(round, { href: `#round-${round.number}` }))
              .reverse(),
          ),
          pager,
          below,
        ]
      : h("p.panel", {}, t("replay.none")),
  );

/** @param {string} code */
const links = (code) => [h("a.button", { href: "#rounds" }, t("room.replays")), exportLink(code)];

/** @param {string} code */
const exportLink = (code) =>
  h(
    "a.button",
    { href: `${base}/${roomPath(code, "export")}`, download: `gamenight-${code}.jsonl` },
    t("browser.export"),
  );
