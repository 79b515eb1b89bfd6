/** Starts the client, and picks the screen that the address and the session call for. */

/** @import { ServerInfo } from "./types.js" */
import { h, show } from "./lib/dom.js";
import { device } from "./lib/storage.js";
import { bestLanguage, loadLanguage, t } from "./lib/words.js";
import { getJson } from "./net/http.js";
import { route } from "./route.js";
import { homeScreen, joinScreen } from "./screens/entrance.js";
import { header } from "./screens/header.js";
import { replayScreen, roundsScreen } from "./screens/replay.js";
import { roomScreen } from "./screens/room.js";
import { dialogs, hasDialog } from "./ui/dialog.js";
import { problemBanner } from "./ui/problem.js";
import { followAddress, session } from "./visit.js";

const RETRY_MS = 2000;

/** @param {ServerInfo} info */
function screen(info) {
  const { code, page, number } = route();
  if (page === "rounds") return roundsScreen(code);
  if (page === "round") return replayScreen(code, number);
  if (session?.view) return roomScreen(session, session.view, info);
  const returning = session?.entrance.type === "resume" || session?.entrance.type === "watch";
  if (returning) return h("p.waiting", {}, t("connection.connecting"));
  return code ? joinScreen(code) : homeScreen(info);
}

/** @param {ServerInfo} info */
function app(info) {
  const { code, page } = route();
  document.title = code ? `${t("room.title", { code })} · gamenight` : "gamenight";
  return [
    header(info),
    h("main", { tabindex: -1, class: page === "watch" && "television" }, screen(info)),
    !hasDialog() && problemBanner(),
    dialogs(),
  ];
}

async function start() {
  /** @type {ServerInfo} */
  const info = await getJson("api/info");
  const wishes = [device.get("language", ""), ...navigator.languages];
  await loadLanguage(bestLanguage(wishes, Object.keys(info.languages)));
  addEventListener("popstate", followAddress);
  show(() => app(info));
  followAddress();
}

// Without the catalogue there are no words to apologise in, so just keep trying.
const keepStarting = () => start().catch(() => setTimeout(keepStarting, RETRY_MS));
keepStarting();
