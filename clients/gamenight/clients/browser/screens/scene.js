/** The live round, as a game's view is given it. */

/** @import { GameView, Holder, Round, Scene, View } from "../types.js" */
import { speakOf } from "../lib/words.js";
import { group } from "../visit.js";
import { talkOf } from "./chat.js";

/** Has player numbers stand for this room's players. @param {View} view */
export function speakOfRoom({ room, round, talk = [] }) {
  const speakers = talk.map(({ player, name }) => ({ id: player, name }));
  const players = [...(round?.players ?? []), ...(room.departed ?? []), ...room.seats];
  speakOf([...speakers, ...players], room.lobby.settings);
}

/** Someone who left the round and has a seat again only watches. @param {Round} round @param {number} player */
export const isPlaying = ({ players, left = [] }, player) =>
  players.some(({ id }) => id === player) && !left.includes(player);

/** Those who have no part in the round, and will be dealt into the next. @param {View} view */
export const latecomers = ({ room, round }) =>
  room.seats
    .filter(({ id, sitting_out }) => round && !isPlaying(round, id) && !sitting_out)
    .map(({ id }) => id);

/** @param {View} view @param {Round} round @param {GameView} game @returns {Scene} */
export function sceneOf(view, round, game) {
  const { room } = view;
  const shared = group.isShared;
  /** @type {Holder[]} */
  const holders = group.seated
    .filter(({ player }) => isPlaying(round, player))
    .map(({ player, view, offers, act }) => ({ player, hand: view?.round?.hand, offers, act }));
  const turn = round.over || round.looking ? undefined : game.turnAt(round.table);
  const holder = shared ? holders.find(({ player }) => player === turn?.player) : holders[0];
  return {
    id: `${room.code}/${round.number}`,
    players: round.players.map((player) => room.seats.find(({ id }) => id === player.id) ?? player),
    setup: round.setup,
    table: round.table,
    lobby: room.lobby,
    looking: round.looking?.players ?? [],
    held: (room.claims ?? []).filter((claim) => claim.holds_time).map((claim) => claim.player),
    notices: group.notices,
    talk: talkOf(view),
    actions: group.offers,
    act: group.act,
    now: group.now,
    you: holder?.player,
    hand: holder?.hand,
    live: true,
    holders,
    shared,
    turn,
  };
}
