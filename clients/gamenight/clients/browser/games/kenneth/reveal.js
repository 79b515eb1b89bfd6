/** The end of a round: who it was, where everyone was, and the points. */

/** @import { Player } from "../../types.js" */
/** @import { KennethScene, Over } from "./types.js" */
import { gameFile } from "../../games.js";
import { h } from "../../lib/dom.js";
import { nameOf, signed, t, translate } from "../../lib/words.js";
import { grid, nameplate } from "../../ui/parts.js";
import { youRemark } from "../../ui/turn.js";
import { roleName } from "./card.js";

/** The one whom the ending concerns comes first. @param {Over} table */
export const kennethsOf = ({ kenneth, kenneths = [] }) => [...new Set([kenneth, ...kenneths])];

/** @param {KennethScene<Over>} scene */
export function resultInWords({ table, setup: { settings } }) {
  const [, other] = kennethsOf(table);
  return t("notice.kenneth.result", { ...table, alias: settings.alias, pair: !!other, other });
}

/** Why the extra point went to someone who did not call the last vote. @param {Over} table */
export const extraPoint = ({ first_accuser: player, kenneth }) =>
  player && h("p.epilogue", {}, t("kenneth.first-accuser", { player, kenneth }));

/** The two cards that are turned over. @param {KennethScene<Over>} scene @param {string} selector */
export function secrets({ table, setup }, selector) {
  const line = (/** @type {string} */ text) => [" ", h("strong", { dir: "auto" }, text)];
  const card = (/** @type {string} */ label, /** @type {string[]} */ lines) =>
    h(selector, {}, h("span", {}, label), lines.map(line));
  return [
    card(setup.settings.alias, kennethsOf(table).map(nameOf)),
    card(t("kenneth.location"), [translate(table.location)]),
  ];
}

/** A player's name, with what they turned out to be. @param {KennethScene<Over>} scene @param {Player} player */
export function unmasked(scene, player) {
  const { table, setup } = scene;
  const role = table.roles[player.id];
  const part = kennethsOf(table).includes(player.id)
    ? setup.settings.alias
    : role && roleName(role);
  return nameplate(player, part, youRemark(scene, player.id));
}

/** @param {KennethScene<Over>} scene */
export function reveal(scene) {
  const { table, players, talk } = scene;
  const lines = players.map((player) => [
    unmasked(scene, player),
    h("strong", {}, signed(table.points[player.id] ?? 0)),
  ]);
  const columns = [`${t("word.player")} · ${t("kenneth.role")}`, t("kenneth.points")];
  return h(
    "div.stack.reveal",
    {},
    h(
      "div.desk.felt",
      {},
      h("img", { src: gameFile("kenneth", "svg"), alt: "" }),
      h("h2", {}, resultInWords(scene)),
      h("div.pair", {}, secrets(scene, "p.card.face-up")),
    ),
    h(
      "div.panel",
      {},
      grid(columns, lines, (row) => Boolean(table.points[players[row].id])),
      extraPoint(table),
    ),
    talk.panel,
  );
}
