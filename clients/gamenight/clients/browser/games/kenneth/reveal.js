/** The end of a round: who it was, where everyone was, and the points. */

/** @import { KennethScene, Over } from "./types.js" */
import { gameFile } from "../../games.js";
import { h } from "../../lib/dom.js";
import { nameOf, signed, t, translate } from "../../lib/words.js";
import { grid, nameplate } from "../../ui/parts.js";
import { youRemark } from "../../ui/turn.js";
import { roleName } from "./card.js";

/** @param {KennethScene<Over>} scene */
export function reveal(scene) {
  const { table, players, setup, talk } = scene;
  const { alias } = setup.settings;
  const lines = players.map((player) => {
    const role = table.roles[player.id];
    const part = player.id === table.kenneth ? alias : role && roleName(role);
    return [
      nameplate(player, part, youRemark(scene, player.id)),
      h("strong", {}, signed(table.points[player.id] ?? 0)),
    ];
  });
  const columns = [`${t("word.player")} · ${t("kenneth.role")}`, t("kenneth.points")];
  const card = (/** @type {string} */ label, /** @type {string} */ text) =>
    h("p.card.face-up", {}, h("span", {}, label), " ", h("strong", { dir: "auto" }, text));
  return h(
    "div.stack.reveal",
    {},
    h(
      "div.desk.felt",
      {},
      h("img", { src: gameFile("kenneth", "svg"), alt: "" }),
      h("h2", {}, t("notice.kenneth.result", { ...table, alias })),
      h(
        "div.pair",
        {},
        card(alias, nameOf(table.kenneth)),
        card(t("kenneth.location"), translate(table.location)),
      ),
    ),
    h(
      "div.panel",
      {},
      grid(columns, lines, (row) => Boolean(table.points[players[row].id])),
    ),
    talk.panel,
  );
}
