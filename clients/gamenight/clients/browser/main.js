/** Starts the client, and picks the screen that the address and the session call for. */

/** @import { Scene, ServerInfo } from "./types.js" */
import { gameView } from "./games.js";
import { h, redraw, show } from "./lib/dom.js";
import { device } from "./lib/storage.js";
import { keepAwake } from "./lib/wake-lock.js";
import { bestLanguage, lacksTerms, loadAllTerms, loadLanguage, t } from "./lib/words.js";
import { roundInPlay } from "./net/group.js";
import { base, getJson } from "./net/http.js";
import { route } from "./route.js";
import { alertsOf } from "./screens/attention.js";
import { allWaits, banners } from "./screens/banners.js";
import { dock } from "./screens/dock.js";
import { forgetTypedName, homeScreen, joinScreen } from "./screens/entrance.js";
import { header } from "./screens/header.js";
import { roomScreen } from "./screens/room.js";
import { sceneOf, speakOfRoom } from "./screens/scene.js";
import { raise } from "./ui/alerts.js";
import { dialogs, hasDialog } from "./ui/dialog.js";
import { lazy, loadSheet, withChapter } from "./ui/lazy.js";
import { markTaps } from "./ui/sending.js";
import { followAddress, group } from "./visit.js";

const RETRY_MS = 2000;

const replays = lazy(() => withChapter(import("./screens/replay.js"), "replay"));
const history = lazy(() => withChapter(import("./screens/history.js"), "history"));
const television = lazy(() => withChapter(import("./television/screen.js"), "television"));
const allTerms = lazy(loadAllTerms);

/** Many televisions count themselves 960 by 540. A phone on its side is lower than that. */
const wideScreen = matchMedia(
  "(min-width: 56em) and (min-height: 31em) and (min-aspect-ratio: 5/4)",
);
const isTelevision = () => route().page === "watch" && wideScreen.matches;

/** @param {ServerInfo} info @param {Scene} [scene] */
function screen(info, scene) {
  const { code, page, number } = route();
  if (page === "history") return history()?.historyScreen(code);
  if (page === "evening") return history()?.eveningScreen(code, number);
  if (page === "rounds") return history()?.roundsScreen(code);
  if (page === "round") return replays()?.replayScreen(code, number);
  if (page === "file") return replays()?.fileScreen();
  const { view, lead } = group;
  const game = view && gameView(view.room.game);
  if (view) forgetTypedName();
  const room = isTelevision() ? television()?.televisionScreen : roomScreen;
  if (view && game && room) return room(view, scene, game, info);
  const returning = lead?.entrance.type === "resume" || group.isWatching;
  if (returning) return h("p.waiting", {}, t("connection.connecting"));
  return code ? joinScreen(code) : homeScreen(info);
}

/** @param {ServerInfo} info */
function app(info) {
  const { code } = route();
  const { view } = group;
  const game = view && gameView(view.room.game);
  if (view) speakOfRoom(view);
  const scene = view?.round && game && sceneOf(view, view.round, game);
  const content = screen(info, scene);
  // A replay has the names that its round was played under.
  if (view) speakOfRoom(view);

  const title = code ? `${t("room.title", { code })} · gamenight` : "gamenight";
  raise(view ? alertsOf(view, scene) : [], title);
  keepAwake(Boolean(roundInPlay(view)));
  markTaps(allWaits());
  // A television has the dock in its own layout, where it covers nothing.
  const calls = view && !isTelevision() && dock(view, scene);
  // A television that has turned to the history or a replay is still read from the sofa.
  const isAfar = group.isWatching && wideScreen.matches && !isTelevision() && television();
  const page = [
    header(info),
    h("main", { tabindex: -1, class: isAfar && "afar" }, content),
    !hasDialog() && calls,
    dialogs([calls, banners()]),
  ];
  if (lacksTerms) allTerms();
  return page;
}

async function start() {
  const isStyled = getComputedStyle(document.documentElement).getPropertyValue("--banners");
  if (!isStyled) await loadSheet(`${base}/static/css/common.css`);
  /** @type {ServerInfo} */
  const info = await getJson("api/info");
  const wishes = [device.get("language", ""), ...navigator.languages];
  await loadLanguage(bestLanguage(wishes, Object.keys(info.languages)));
  addEventListener("popstate", followAddress);
  wideScreen.addEventListener("change", redraw);
  show(() => app(info));
  followAddress();
}

// Without the catalogue there are no words to apologise in, so just keep trying.
const keepStarting = () => start().catch(() => setTimeout(keepStarting, RETRY_MS));
keepStarting();
