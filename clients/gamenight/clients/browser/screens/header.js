/** The bar across the top: where you are, the connection, the rules and the menu. */

/** @import { ServerInfo, Settings } from "../types.js" */
import { gameView } from "../games.js";
import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { language, loadLanguage, t } from "../lib/words.js";
import { base } from "../net/http.js";
import { commandButtons } from "../ui/commands.js";
import { cueIsOn, setCue } from "../ui/cue.js";
import { openDialog } from "../ui/dialog.js";
import { checkbox, field, withText } from "../ui/parts.js";
import { reportFailure } from "../ui/problem.js";
import { invitation } from "../ui/share.js";
import { leave, session } from "../visit.js";

/** @param {ServerInfo} info */
export function header(info) {
  const room = session?.view?.room;
  const icon = h("img", { src: `${base}/static/icon.svg`, alt: "" });
  const rules = () => room && openRules(room.game, room.lobby.settings);
  const waitingMove =
    session?.status === "reconnecting" && session.hasPending && ` ${t("browser.will-send")}`;
  return h(
    "header",
    {},
    room
      ? h(
          "button.brand",
          { onclick: openInvitation, "aria-label": `${t("room.invite")}: ${room.code}` },
          icon,
          room.code,
        )
      : h("a.brand", { href: `${base}/` }, icon, "gamenight"),
    h(
      "p.connection",
      { role: "status", class: session?.status },
      session && h("span", {}, t(`connection.${session.status}`), waitingMove),
    ),
    room && h("button", { onclick: rules }, t("room.rules")),
    h(
      "button",
      {
        onclick: () =>
          openDialog(
            () => t("browser.menu"),
            () => menu(info),
          ),
      },
      t("browser.menu"),
    ),
  );
}

/** @param {string} game @param {Settings} [settings] */
export function openRules(game, settings) {
  const lines = () => gameView(game)?.rules(settings) ?? [];
  openDialog(
    () => t(`game.${game}`),
    () =>
      h(
        "ol.rules",
        {},
        lines().map((line) => h("li", {}, line)),
      ),
  );
}

function openInvitation() {
  openDialog(
    () => t("room.invite"),
    () => session?.view && invitation(session, session.view.room.code),
  );
}

/** @param {ServerInfo} info */
function menu({ languages }) {
  const choose = (/** @type {string} */ code) =>
    loadLanguage(code).then(() => device.set("language", code), reportFailure);
  const options = Object.entries(languages).map(([code, name]) =>
    h("option", { value: code, lang: code }, name),
  );
  const controls = session?.view?.controls ?? [];
  return [
    field(
      t("room.language"),
      h("select", { value: language, onchange: withText(choose) }, options),
    ),
    checkbox(t("browser.cue"), cueIsOn(), setCue),
    session?.view && [
      h("a.button", { href: "#rounds" }, t("room.replays")),
      session.view.you
        ? h("a.button", { href: "#watch", target: "_blank" }, t("browser.television"))
        : h("a.button", { href: "#" }, t("browser.take-a-seat")),
      commandButtons(controls, session.act, "take-over", "lock", "call-off"),
      commandButtons(controls, leave, "leave"),
    ],
  ];
}
