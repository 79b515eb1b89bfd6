/**
 * The dock at the foot of the screen holds whatever awaits this device: a turn that is out of view,
 * a claim, or the way on for a table that is stuck. It is drawn inside the top dialog if there is
 * one, since a browser lets nothing outside that be tapped.
 */

/** @import { Scene, View } from "../types.js" */
/** @import { Child } from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { nameOf, t } from "../lib/words.js";
import { roundInPlay } from "../net/group.js";
import { route } from "../route.js";
import { commandButton, commandButtons, offered } from "../ui/commands.js";
import { closeDialogs, hasDialog } from "../ui/dialog.js";
import { lazy } from "../ui/lazy.js";
import { countdown, measuredAs } from "../ui/parts.js";
import { nextToLook, timeLimit, turnSight, yourTurn } from "../ui/turn.js";
import { go, group } from "../visit.js";

export const claimViews = lazy(() => import("./claims.js"));

const measure = measuredAs("dock");

/** A phone's keyboard covers the foot of the page, so the dock rides above it. */
function avoidKeyboard() {
  if (!visualViewport) return;
  const covered = Math.max(0, innerHeight - visualViewport.height - visualViewport.offsetTop);
  document.documentElement.style.setProperty("--keyboard", `${covered}px`);
}

for (const event of ["resize", "scroll"]) visualViewport?.addEventListener(event, avoidKeyboard);

/** @param {View} view @param {Scene} [scene] */
export function dock(view, scene) {
  const claimants = group.sessions.filter(({ entrance }) => entrance.type === "claim");
  const others = [
    ...((view.room.claims?.length && claimViews()?.claimQuestions(view)) || []),
    ...claimants.map((session) => h("div.call", {}, claimViews()?.claimantWait(session))),
    ...(roundInPlay(view) ? [...holdUp(view, scene), ...takeOver(view)] : []),
  ];
  // The other calls may themselves be covering the turn.
  const isOutOfView = others.length > 0 || hasDialog() || !turnSight.isInView;
  const own = scene && isOutOfView && turnCall(scene);
  if (!own && !others.length) return null;
  return h("section.dock", { "aria-label": t("browser.awaits-you"), mount: measure }, own, others);
}

/** @param {Scene} scene */
function turnCall(scene) {
  const { turn, you, actions, act } = scene;
  const show = h("button", { onclick: showTurn }, t("browser.show"));
  const looker = nextToLook(scene);
  if (looker) return call("look", t("browser.pass-to", { player: looker.player }), show);
  if (!turn || turn.player !== you) return null;
  const { player, deadline, roundEnds, vote } = turn;
  return call(
    `turn/${player}/${vote?.key}`,
    [yourTurn(scene), vote && `. ${vote.question}`],
    deadline ? timeLimit(scene, player, deadline) : roundEnds && countdown(roundEnds, scene),
    vote ? h("div.buttons", {}, commandButtons(actions, act, vote.command)) : show,
  );
}

function showTurn() {
  closeDialogs();
  if (route().page === "table") turnSight.scrollIntoView();
  else go(route().code);
}

/** Everyone learns why the round stands still, and the host can skip. @param {View} view @param {Scene} [scene] */
function holdUp({ room }, scene) {
  const [skip] = offered(group.offers, "skip");
  const player = skip?.player ?? scene?.turn?.player;
  const { away = false, sitting_out } = room.seats.find(({ id }) => id === player) ?? {};
  const isComing = group.sessionOf(player) || room.claims?.some((claim) => claim.player === player);
  if (!skip && (isComing || !(away || sitting_out))) return [];
  const why = t("room.waiting-for-absent", { player, away });
  return [call(`absent/${player}`, why, skip && commandButton(skip, group.act))];
}

/** @param {View} view */
function takeOver({ room: { host } }) {
  const why = host ? t("notice.presence", { name: nameOf(host), away: true }) : t("room.no-host");
  return offered(group.offers, "take-over").map((command) =>
    call(`take-over/${host}`, why, commandButton(command, group.act)),
  );
}

/** @param {string} key @param {Child} words @param {Child[]} rest */
const call = (key, words, ...rest) =>
  h("div.call.settling", { key }, h("p", {}, h("strong", {}, words)), rest);
