/** Finished rounds: the list of them, and one played back. Neither needs a seat. */

/** @import { Player, RoundListing } from "../types.js" */
import { gameFile, gameView } from "../games.js";
import { h, redraw } from "../lib/dom.js";
import { language, speakOf, t, tell } from "../lib/words.js";
import { base, getJson, roomPath } from "../net/http.js";
import { withText } from "../ui/parts.js";
import { reportFailure } from "../ui/problem.js";
import { linkToCopy } from "../ui/share.js";
import { group } from "../visit.js";
import { Playback } from "./playback.js";

/** @type {RoundListing[] | undefined} */
let listings;
/** @type {Playback | undefined} */
let playback;

/** @param {string} code */
export function roundsScreen(code) {
  const mount = () => {
    listings = undefined;
    getJson(roomPath(code, "rounds"))
      .then(({ rounds }) => (listings = rounds), reportFailure)
      .then(redraw);
  };
  const download = {
    href: `${base}/${roomPath(code, "export")}`,
    download: `gamenight-${code}.jsonl`,
  };
  return h(
    "div.stack.rounds",
    { key: `rounds/${code}/${group.view?.room.finished_rounds}`, mount },
    heading(t("room.replays")),
    listings?.length === 0 && h("p.panel", {}, t("replay.none")),
    listings?.length
      ? [
          h("ol.stack", {}, listings.map(listing).reverse()),
          h("a.button", download, t("browser.export")),
        ]
      : null,
  );
}

/** @param {string} code @param {number} number */
export function replayScreen(code, number) {
  const mount = (/** @type {Element} */ screen) => {
    playback?.pause();
    playback = undefined;
    redraw();
    getJson(roomPath(code, `rounds/${number}`))
      .then((replay) => screen.isConnected && (playback = new Playback(replay)), reportFailure)
      .then(redraw);
  };
  const content = playback ? player(playback) : heading(t("room.round", { number }));
  return h("div.stack", { key: `round/${code}/${number}`, mount }, content);
}

/** @param {string} title */
function heading(title) {
  const href = group.isWatching ? "#watch" : "#";
  return h("div.heading", {}, h("h1", {}, title), h("a.button", { href }, t("browser.to-room")));
}

/** @param {RoundListing} round */
function listing({ number, game, players, ended_at, result }) {
  speakOf(players, {});
  const when = new Date(ended_at).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return h(
    "li",
    {},
    h(
      "a.panel.game",
      { href: `#round-${number}` },
      h("img", { src: gameFile(game, "svg"), alt: "" }),
      h(
        "div",
        {},
        h("h2", {}, titleOf(number, game)),
        h("p", {}, tell([result])),
        h("p.quiet", {}, when),
      ),
    ),
  );
}

/** @param {number} number @param {string} game */
const titleOf = (number, game) => `${t("room.round", { number })} · ${t(`game.${game}`)}`;

/** @param {Playback} playback */
function player(playback) {
  const { replay } = playback;
  const game = gameView(replay.game);
  speakOf(replay.players, replay.setup.settings);
  const { scene } = playback;
  const yourName = replay.players.find(({ id }) => id === group.view?.you)?.name;
  const link = `${group.lead?.inviteBase ?? base}/${replay.room}#round-${replay.number}`;
  return [
    heading(titleOf(replay.number, replay.game)),
    game?.lesson?.(replay, yourName),
    h(
      "div.room",
      {},
      h("div.stack.stage", {}, viewpoint(playback), game?.round(scene)),
      h(
        "div.stack.aside",
        {},
        h(
          "div.panel",
          {},
          linkToCopy(link, t("browser.replay-link")),
          h("a.button", { href: "#rounds" }, t("browser.all-rounds")),
        ),
        game?.review?.(replay),
      ),
      transport(playback),
    ),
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

/** @param {Playback} playback */
function transport(playback) {
  const { place, last, playing } = playback;
  const step = (
    /** @type {number} */ to,
    /** @type {string} */ label,
    /** @type {string} */ sign,
  ) =>
    h(
      "button",
      {
        "aria-label": label,
        "aria-disabled": to < 0 || to > last,
        onclick: () => playback.seek(to),
      },
      sign,
    );
  const oninput = withText((to) => playback.seek(Number(to)));
  return h(
    "div.start-bar.transport",
    {},
    h("input", {
      type: "range",
      max: last,
      value: String(place),
      oninput,
      "aria-label": t("browser.position"),
    }),
    step(place - 1, t("browser.step-back"), "‹"),
    h(
      "button.primary",
      { onclick: () => (playing ? playback.pause() : playback.play()) },
      t(playing ? "browser.pause" : "browser.play"),
    ),
    step(place + 1, t("browser.step-on"), "›"),
    h("span.quiet", {}, `${place + 1} / ${last + 1}`),
  );
}
