/** A room on a television: a title, a stage for what is happening now, and a strip at the foot. */

/** @import { GameView, Scene, ServerInfo, View } from "../types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Broadcast } from "./types.js" */
import { gameFile, gameView } from "../games.js";
import { h, redrawIn } from "../lib/dom.js";
import { t, tell } from "../lib/words.js";
import { roundInPlay } from "../net/group.js";
import { latestChat } from "../screens/chat.js";
import { isClosing } from "../screens/tonight.js";
import { lazy, withSheet } from "../ui/lazy.js";
import { group } from "../visit.js";
import { closing } from "./closing.js";
import { region } from "./fit.js";
import { calls, invite, newsRegion } from "./foot.js";
import { seatsRegion } from "./lobby.js";
import { talkRegion } from "./parts.js";
import { tonightRegion, totalsRegion } from "./tables.js";

/** @typedef {"gathering" | "playing" | "result" | "between" | "closing"} Phase */

/** How long a round's result has the stage to itself, before the tables join it. */
const SPOTLIGHT_MS = 5000;
/** After this long without a round, whoever turns the television on has come for a new evening. */
const NEW_EVENING_MS = 8 * 60 * 60 * 1000;

/** @type {Map<string, () => Broadcast | undefined>} */
const broadcasts = new Map();

/** @param {View} view @param {Scene | undefined} scene @param {GameView} game @param {ServerInfo} info */
export function televisionScreen(view, scene, game, info) {
  const { room } = view;
  // With every game at hand, the screen does not go blank when the host switches.
  for (const { id } of info.games) {
    gameView(id);
    broadcastOf(id);
  }
  const broadcast = broadcastOf(room.game);
  const phase = phaseOf(view);
  const talk = phase === "playing" && scene && broadcast?.drawsTalk?.(scene) ? [] : view.talk;

  const result = () =>
    scene && h("div.result", { key: scene.id }, h("div", {}, broadcast?.result(scene)));
  /** @type {Record<Phase, () => Child>} */
  const stages = {
    gathering: () => [invite(room, "large", info.ssh_command), seatsRegion(room, info)],
    playing: () => scene && broadcast?.round(scene),
    // The result keeps its place from one phase to the next, so that it is revealed only once.
    result: () => [result()],
    between: () => [
      result() ?? seatsRegion(room, info),
      tonightRegion(room),
      totalsRegion(room, game),
    ],
    closing: () => closing(room),
  };
  const foot =
    phase === "closing"
      ? [calls(view, scene)]
      : [
          calls(view, scene),
          newsRegion(view, broadcast?.tells ?? [], phase === "gathering" || phase === "between"),
          talk?.length ? talkRegion(talk, 1.2) : null,
          phase !== "gathering" && invite(room, "small"),
        ];

  return h(
    "div.tv",
    { "data-phase": phase },
    region("div.marquee", { most: 1.3 }, h("h1", {}, title(view, phase))),
    h("p.unseen", { "aria-live": "polite", "aria-atomic": true }, tell(group.notices)),
    latestChat(view),
    h("div.scene", {}, stages[phase]()),
    h("div.foot", {}, foot),
  );
}

/** @param {View} view @returns {Phase} */
function phaseOf(view) {
  const { room, round } = view;
  const { evening } = room;
  if (roundInPlay(view)) return "playing";
  if (!evening) return round ? "between" : "gathering";
  const sinceRound = group.now - evening.ended;
  if (sinceRound > NEW_EVENING_MS) return "gathering";
  if (evening.over) return isClosing(view) ? "closing" : "result";
  if (!round || sinceRound >= SPOTLIGHT_MS) return "between";
  redrawIn(SPOTLIGHT_MS - sinceRound);
  return "result";
}

/** The podium has the room's title on it, and so needs none above. @param {View} view @param {Phase} phase */
function title({ room, round }, phase) {
  if (phase === "closing") return t("television.closing");
  const parts = [
    room.title && h("bdi", {}, room.title),
    t(`game.${room.game}`),
    round && phase !== "gathering" && t("room.round", { number: round.number }),
    room.goal && t("evening.goal", room.goal),
    room.locked && t("room.locked"),
  ];
  return parts.filter(Boolean).map((part, place) => [place > 0 && " · ", part]);
}

/** Undefined while it loads; a redraw follows. @param {string} game */
function broadcastOf(game) {
  const file = (/** @type {string} */ extension) => gameFile(`${game}/television`, extension);
  const load = async () => (await withSheet(import(file("js")), file("css"))).broadcast;
  const broadcast = broadcasts.get(game) ?? lazy(load);
  broadcasts.set(game, broadcast);
  return broadcast();
}
