/** A turn with cue cards: one tap asks, and one tap answers. */

/** @import { Command, Term } from "../../types.js" */
/** @import { Exchange, KennethScene } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t, tell, translate } from "../../lib/words.js";
import { giveOnce, offered } from "../../ui/commands.js";
import { withText } from "../../ui/parts.js";
import { turnSight, yourTurn } from "../../ui/turn.js";
import { crossedPlayers } from "./crossings.js";
import { answerList, exchangesIn } from "./evidence.js";
import { turnInWords, untold } from "./round.js";

const NO_NEWS = ["round-began", "kenneth.turn-to-ask"];

/** Whom the asker has picked, in which turn. */
let picked = { turn: "", player: 0 };

/** Tells this step of the round from the one before. @param {KennethScene} scene */
const stepOf = ({ id, table }) => [id, table.turn, table.cues?.length, table.answering].join("/");

/** @param {KennethScene} scene */
export function cuePrompt(scene) {
  const asks = offered(scene.actions, "kenneth.ask-cue");
  const answers = offered(scene.actions, "kenneth.answer-cue");
  const latest = exchangesIn(scene).at(-1);
  const news = tell(untold(scene).filter(({ type }) => !NO_NEWS.includes(type)));
  const hint = asks.length > 0 && t("browser.kenneth.tap-to-ask");
  return h(
    "div.cue-prompt",
    { class: asks.length + answers.length > 0 && "yours", mount: turnSight.watch },
    asks.length ? asking(scene, asks) : following(scene, latest, answers),
    h("p.news", {}, news || hint),
  );
}

/** @param {KennethScene} scene @param {Command[]} asks */
function asking(scene, asks) {
  const askable = [...new Set(asks.map(({ player }) => Number(player)))];
  const turn = stepOf(scene);
  const isPicked = picked.turn === turn && askable.includes(picked.player);
  const whom = isPicked ? picked.player : whomToAsk(scene, askable);
  const option = (/** @type {number} */ player) =>
    h("option", { key: player, value: String(player) }, t("command.kenneth.ask-cue", { player }));
  const onchange = withText((player) => (picked = { turn, player: Number(player) }));
  const cards = scene.setup.cue_cards ?? [];
  return [
    h(
      "div.whom",
      { key: "whom" },
      h("h2", {}, yourTurn(scene)),
      h(
        "div.picker.settling",
        { key: turn },
        h("span", { "aria-hidden": true }, t("command.kenneth.ask-cue", { player: whom })),
        h(
          "select",
          { value: String(whom), onchange, "aria-label": t("browser.kenneth.whom") },
          askable.map(option),
        ),
      ),
    ),
    choices(
      scene,
      asks.filter(({ player }) => player === whom),
      ({ card }) => cards[Number(card)].question,
    ),
  ];
}

/**
 * The server's first choice, of those who are here and still suspected.
 * @param {KennethScene} scene @param {number[]} askable
 */
function whomToAsk(scene, askable) {
  const away = scene.players.filter((player) => player.away).map(({ id }) => id);
  const ranked = scene.table.to_ask ?? askable;
  const here = ranked.filter((player) => !away.includes(player));
  const best = here.length ? here : ranked;
  return best.find((player) => !crossedPlayers.of(scene).includes(player)) ?? best[0];
}

/** The latest card, to answer or to read. @param {KennethScene} scene @param {Exchange | undefined} latest @param {Command[]} answers */
function following(scene, latest, answers) {
  const { answering } = scene.table;
  return [
    h("h2", {}, answers.length ? yourTurn(scene) : turnInWords(scene.table)),
    latest
      ? [
          h(
            "p.posed",
            {},
            h(
              "span",
              {},
              t(answering ? "notice.kenneth.asked-aloud" : "browser.kenneth.asked", latest),
            ),
            " ",
            h("strong", {}, translate(latest.question)),
          ),
          answers.length
            ? choices(scene, answers, ({ answer }) => latest.answers[Number(answer)])
            : answerList(latest),
        ]
      : h("p.quiet", {}, t("rules.kenneth.cue_cards")),
  ];
}

/**
 * Each step's buttons are new ones, which ignore a tap that was meant for the step before.
 * @param {KennethScene} scene @param {Command[]} commands @param {(command: Command) => Term} wordsOf
 */
const choices = (scene, commands, wordsOf) =>
  h(
    "div.options.settling",
    { key: stepOf(scene) },
    commands.map((command) =>
      h("button", { onclick: giveOnce(command, scene.act) }, translate(wordsOf(command))),
    ),
  );
