/** A room, for players and spectators: the round if there is one, and the lobby round it. */

/** @import { GameView, Scene, ServerInfo, View } from "../types.js" */
import { h } from "../lib/dom.js";
import { figure, nameOf, t, tell } from "../lib/words.js";
import { roundInPlay } from "../net/group.js";
import { offered } from "../ui/commands.js";
import { grid, panel } from "../ui/parts.js";
import { invitation } from "../ui/share.js";
import { yourTurn } from "../ui/turn.js";
import { group } from "../visit.js";
import { chatPanel, latestChat } from "./chat.js";
import { isPlaying, latecomers } from "./scene.js";
import { openSeat, seatControls } from "./seat-dialog.js";
import { terminalInvitation } from "./header.js";
import { seatsPanel } from "./seats.js";
import { settingsPanel } from "./settings.js";
import { startBar } from "./start-bar.js";
import { closing, tonightPanel } from "./tonight.js";

/** @param {View} view @param {Scene | undefined} scene @param {GameView} game @param {ServerInfo} info */
export function roomScreen(view, scene, game, info) {
  const { room, round, you } = view;
  const inPlay = roundInPlay(view);
  const title = round
    ? t("notice.round-began", { number: round.number, game: room.game })
    : t(`game.${room.game}`);
  const invite = h(
    "section.panel",
    { "aria-label": t("room.invite") },
    invitation(group),
    info.ssh_command && terminalInvitation()?.fromTerminal(info),
  );
  const seats = seatsPanel(view);
  const settings = settingsPanel(view, game, info);
  const totals = [!inPlay && tonightPanel(room), totalsPanel(view, game)];
  const chat = !(scene && game.drawsTalk?.(scene)) && chatPanel(view);
  const invites = !you || group.sessionOf(room.host);
  const hasReview = round?.over && scene && game.hasReview?.(scene);
  const replay =
    you &&
    round?.over &&
    h(
      "a.button.settling",
      { href: `#round-${round.number}` },
      t(hasReview ? "browser.replay-and-review" : "browser.replay-round"),
    );
  return h(
    "div.room",
    { class: invites && !round && !room.evening?.over && "inviting" },
    h("h1.unseen", {}, title),
    h(
      "p.unseen",
      { "aria-live": "polite", "aria-atomic": true },
      tell(group.notices),
      scene?.turn && scene.turn.player === scene.you && ` ${yourTurn(scene)}`,
    ),
    latestChat(view),
    h(
      "div.stack.stage",
      {},
      closing(view),
      onlookers(view),
      // Under the scores of a full table, nobody would find the review.
      hasReview && replay,
      scene ? game.round(scene) : seats,
      you && !round && chat,
      !hasReview && replay,
    ),
    h(
      "div.stack.aside",
      {},
      you
        ? [!round && invite, totals, round && seats, !inPlay && settings, round?.over && invite]
        : [invite, chat, totals, !round && settings],
    ),
    !inPlay && startBar(view),
  );
}

/** Says who has a seat but no part in the round, to those whom it concerns. @param {View} view */
function onlookers(view) {
  const { room, you } = view;
  const inPlay = roundInPlay(view);
  const late = latecomers(view);
  const own = group.isShared ? undefined : room.seats.find(({ id }) => id === you);

  if (own?.sitting_out && !(inPlay && isPlaying(inPlay, own.id))) {
    const back = offered(group.offers, "sit-out").find(({ player }) => player === own.id);
    return h(
      "div.call.banner",
      {},
      h("p", {}, t("room.sitting-out")),
      back && h("button", { onclick: () => group.act(back) }, t("command.sit-out-self", back)),
    );
  }
  if (inPlay && own) return late.includes(own.id) && h("p.banner", {}, t("room.next-round"));
  const named = inPlay && you ? late.filter((player) => group.sessionOf(player)) : late;
  return named.length > 0 && h("p.banner", {}, t("browser.latecomers", { players: named }));
}

/** @param {View} view @param {GameView} game */
function totalsPanel({ room }, game) {
  const { columns, rows, notes = [] } = game.totals(room.lobby);
  if (!room.finished_rounds || !rows.length) return null;
  const heading = (/** @type {number} */ player) => {
    const name = h("bdi", {}, nameOf(player));
    if (room.seats.some(({ id }) => id === player)) return name;
    // With no seat to tap, this is where the host can hide someone who has left.
    const opens = seatControls(player).length > 0;
    return [
      opens ? h("button.textual", { onclick: () => openSeat(player) }, name) : name,
      " ",
      h("small", {}, t("seat.left")),
    ];
  };
  const lines = rows.map(({ player, figures }) => [
    heading(player),
    ...figures.map((value) => figure(value)),
  ]);
  return panel(
    t("evening.all-time", { game: room.game }),
    grid([t("word.player"), ...columns], lines, (row) => group.sessionOf(rows[row].player)),
    notes.map((note) => h("p.quiet", {}, note)),
  );
}
