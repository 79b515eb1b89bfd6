/** A room, for players and spectators: the round if there is one, and the lobby round it. */

/** @import { GameView, Round, Scene, ServerInfo, View } from "../types.js" */
/** @import { Session } from "../net/session.js" */
import { gameView } from "../games.js";
import { h } from "../lib/dom.js";
import { figure, nameOf, speakOf, t, tell } from "../lib/words.js";
import { commandButton, commandButtons, offered } from "../ui/commands.js";
import { cue } from "../ui/cue.js";
import { grid, panel } from "../ui/parts.js";
import { invitation } from "../ui/share.js";
import { arrivals } from "./arrivals.js";
import { seatsPanel } from "./seats.js";
import { settingsPanel } from "./settings.js";

/** @param {Session} session @param {View} view @param {ServerInfo} info */
export function roomScreen(session, view, info) {
  const { room, round, you, controls = [] } = view;
  const game = gameView(room.game);
  if (!game) return h("p.waiting", {}, t("connection.connecting"));
  speakOf(
    [...(round?.players ?? []), ...(room.departed ?? []), ...room.seats],
    room.lobby.settings,
  );

  const inPlay = Boolean(round && !round.over);
  const yourTurn = Boolean(inPlay && you && game.waitsFor(round?.table, you));
  cue(yourTurn);
  const waitsForNext = inPlay && you && !round?.players.some(({ id }) => id === you);
  const title = round
    ? t("notice.round-began", { number: round.number, game: room.game })
    : t(`game.${room.game}`);
  const invite = h(
    "section.panel",
    { "aria-label": t("room.invite") },
    invitation(session, room.code),
  );
  const seats = seatsPanel(session, view);
  const settings = settingsPanel(session, view, game, info);
  const totals = totalsPanel(view, game);
  return h(
    "div.room",
    { class: round ? undefined : "lobby" },
    h("h1.unseen", {}, title),
    h(
      "p.unseen",
      { "aria-live": "polite", "aria-atomic": true },
      tell(session.notices),
      yourTurn && ` ${t("room.your-turn")}`,
    ),
    h(
      "div.stack.stage",
      {},
      waitsForNext && h("p.banner", {}, t("room.next-round")),
      (!you || !inPlay) && arrivals(session, view),
      round ? game.round(sceneOf(session, view, round)) : seats,
      you &&
        round?.over &&
        h(
          "a.button.settling",
          { href: `#round-${round.number}` },
          t(game.review ? "browser.replay-and-review" : "browser.replay-round"),
        ),
      inPlay && commandButtons(controls, session.act, "take-over"),
    ),
    h(
      "div.stack.aside",
      {},
      you
        ? [!round && invite, totals, round && seats, !inPlay && settings, round?.over && invite]
        : [invite, totals, !round && settings],
    ),
    !inPlay && startBar(session, view),
  );
}

/** @param {Session} session @param {View} view @param {Round} round @returns {Scene} */
function sceneOf({ notices, act, now }, { room, you, controls = [] }, round) {
  const withPresence = round.players.map(
    (player) => room.seats.find(({ id }) => id === player.id) ?? player,
  );
  return {
    id: `${room.code}/${round.number}/${you}`,
    players: withPresence,
    setup: round.setup,
    table: round.table,
    hand: round.hand,
    lobby: room.lobby,
    actions: [...(round.actions ?? []), ...controls],
    live: true,
    notices,
    act,
    now,
    you,
  };
}

/** @param {View} view @param {GameView} game */
function totalsPanel({ room, you }, game) {
  const { columns, rows } = game.totals(room.lobby);
  if (!room.finished_rounds || !rows.length) return null;
  const lines = rows.map(({ player, figures }) => [
    h("bdi", {}, nameOf(player)),
    ...figures.map((value) => figure(value)),
  ]);
  return panel(
    t("room.totals"),
    grid([t("word.player"), ...columns], lines, (row) => rows[row].player === you),
  );
}

/** Fixed to the foot of the screen, so that arrivals do not move it. @param {Session} session @param {View} view */
function startBar({ act }, { room, round, controls = [] }) {
  const [next] = offered(controls, "start", "take-over");
  const waiting = room.needs
    ? t("room.needs", { count: room.needs })
    : t(room.host ? "room.waiting-for-host" : "room.no-host", { player: room.host });
  return h(
    "div.start-bar",
    {},
    room.crowded && h("p.quiet", {}, t("room.crowded")),
    next
      ? h(
          "div.buttons.settling",
          { key: next.type },
          commandButton(next, act, { class: "primary large" }),
          round && commandButtons(controls, act, "choose-game"),
        )
      : h("p", {}, waiting),
  );
}
