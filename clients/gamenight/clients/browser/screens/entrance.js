/** The ways in: the first page, and the page that an invite link opens. */

/** @import { GameInfo, ServerInfo } from "../types.js" */
/** @import { Seat } from "../net/seats.js" */
import { gameFile } from "../games.js";
import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { getJson, roomPath } from "../net/http.js";
import { randomToken, roomOf, savedSeats } from "../net/seats.js";
import { codeIn } from "../route.js";
import { field, panel, withText } from "../ui/parts.js";
import { reportFailure } from "../ui/problem.js";
import { go, session, sit } from "../visit.js";
import { openRules } from "./header.js";

const BOT_LEVELS = ["casual", "expert"];
const SEATS_ON_FIRST_PAGE = 2;

const typed = { name: device.get("name", ""), code: "", key: "" };

/** @param {ServerInfo} info */
export function homeScreen(info) {
  const seats = savedSeats().filter(({ entrance }) => entrance.type === "resume");
  const key = input("key", { type: "password", autocomplete: "current-password" });
  return h(
    "div.home",
    {},
    h(
      "div.hero.felt",
      {},
      h("h1", {}, t("browser.welcome")),
      h("p", {}, t("browser.pitch")),
      codeForm(),
    ),
    seats.length > 0 && h("div.buttons", {}, seats.slice(0, SEATS_ON_FIRST_PAGE).map(returnButton)),
    h(
      "form.stack",
      { onsubmit: create },
      h("h2", {}, t("browser.host")),
      nameField(),
      info.needs_create_key && field(t("browser.create-key"), key),
      h("div.games", {}, info.games.map(gameCard)),
    ),
  );
}

/** @param {string} room */
export function joinScreen(room) {
  const seats = savedSeats().filter(({ entrance }) => roomOf(entrance) === room);
  const { name } = typed;
  const onsubmit = () =>
    session ?? sit({ name, entrance: { type: "join", token: randomToken(), name, room } });
  return h(
    "div.door.stack",
    {},
    h(
      "h1.hero.felt",
      {},
      h("span.eyebrow", {}, t("browser.invited")),
      " ",
      h("span.code", { translate: "no" }, room),
    ),
    seats.length > 0 && panel(t("browser.welcome-back"), seats.map(returnButton)),
    h("form.panel", { onsubmit }, nameField(), h("button.primary.large", {}, t("browser.join"))),
    h(
      "p.buttons",
      {},
      h("a", { href: "#watch" }, t("browser.watch")),
      h("a", { href: "#rounds" }, t("room.replays")),
    ),
  );
}

/** @param {keyof typeof typed} name @param {import("../lib/dom.js").Props} props */
function input(name, props) {
  const oninput = withText((text) => (typed[name] = text));
  return h("input", {
    name,
    value: typed[name],
    oninput,
    required: true,
    spellcheck: "false",
    ...props,
  });
}

const nameField = () =>
  field(t("browser.name"), input("name", { autocomplete: "nickname", dir: "auto" }));

function codeForm() {
  const code = codeIn(typed.code);
  // Asking first keeps a mistyped code on the page where it can be corrected.
  const onsubmit = () =>
    getJson(roomPath(code || "-", "rounds")).then(() => go(code), reportFailure);
  return h(
    "form.inline",
    { onsubmit },
    field(
      t("browser.room-code"),
      input("code", { autocomplete: "off", autocapitalize: "characters" }),
    ),
    h("button.primary", {}, t("browser.join")),
  );
}

/** @param {Seat} seat */
const returnButton = (seat) =>
  h(
    "button",
    { onclick: () => sit(seat) },
    t("browser.return", { name: seat.name, code: roomOf(seat.entrance) }),
  );

/** @param {GameInfo} game */
function gameCard({ id, has_bots }) {
  const botButton = (/** @type {string} */ level) =>
    h("button", { "data-game": id, "data-bot": level }, t("browser.play-bot", { level }));
  return h(
    "section.panel.game",
    {},
    h("img", { src: gameFile(id, "svg"), alt: "" }),
    h(
      "div",
      {},
      h("h3", {}, t(`game.${id}`)),
      h(
        "p.quiet",
        {},
        t(`tagline.${id}`),
        " ",
        h("button.textual", { type: "button", onclick: () => openRules(id) }, t("room.rules")),
      ),
    ),
    h("button.primary", { "data-game": id }, t("browser.create", { game: id })),
    has_bots && h("div.buttons", {}, BOT_LEVELS.map(botButton)),
  );
}

/** @param {SubmitEvent} event */
function create({ submitter }) {
  const { game, bot } = submitter?.dataset ?? {};
  if (session || !game) return;
  const { name, key } = typed;
  sit(
    { name, entrance: { type: "create", token: randomToken(), name, game, key: key || undefined } },
    async ({ act }) => {
      if (bot && (await act({ type: "add-bot", level: bot }))) act({ type: "start" });
    },
  );
}
