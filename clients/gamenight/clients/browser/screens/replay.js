/** A finished round, played back. It needs no seat. */

/** @import { Player } from "../types.js" */
import { gameView } from "../games.js";
import { h, redraw } from "../lib/dom.js";
import { speakOf, t, tell } from "../lib/words.js";
import { base, getJson, roomPath } from "../net/http.js";
import { withText } from "../ui/parts.js";
import { reportFailure } from "../ui/problem.js";
import { linkToCopy } from "../ui/share.js";
import { group } from "../visit.js";
import { heading, titleOf } from "./past.js";
import { Playback } from "./playback.js";

/** @type {Playback | undefined} */
let playback;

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
