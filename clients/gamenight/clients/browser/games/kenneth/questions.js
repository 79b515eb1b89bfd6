/** Typed questions and answers, for a table that is not in one room. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Command } from "../../types.js" */
/** @import { KennethScene } from "./types.js" */
import { h } from "../../lib/dom.js";
import { nameOf, t } from "../../lib/words.js";
import { labelOf, offered } from "../../ui/commands.js";
import { withText } from "../../ui/parts.js";
import { lineInWords, talkLog, talkSight } from "../../ui/talk.js";

/** About as many characters as a small phone's log has room for. */
const LONG_LINE = 100;
const BLANK = { round: "", question: "", answer: "", asked: 0 };

/** This device's draft, kept so that a vote in the middle of a sentence loses nothing. */
let kept = BLANK;
/** @type {HTMLElement | undefined} */
let field;
let isTyping = false;

// A field can go in mid-sentence, and each space that follows would then scroll the page.
addEventListener("keydown", (event) => {
  const isStray = isTyping && event.target === document.querySelector("main");
  isTyping = (isStray || event.target === field) && event.key !== "Enter";
  if (isStray && event.key === " ") event.preventDefault();
});
addEventListener("pointerdown", () => (isTyping = false));

/** @param {KennethScene} scene */
const owesAnswer = ({ table, holders }) =>
  Boolean(table.answering) && holders.some(({ player }) => player === table.turn);

/** A draft ends with its round, and an answer with the question that it was for. @param {KennethScene} scene */
function draftOf(scene) {
  if (kept.round !== scene.id) kept = { ...BLANK, round: scene.id };
  if (!owesAnswer(scene)) kept.answer = "";
  return kept;
}

/** What the draft would be sent as: an answer, or a question to the chosen player. @param {KennethScene} scene */
function draftCommand(scene) {
  const offers = offered(scene.actions, owesAnswer(scene) ? "kenneth.answer" : "kenneth.ask");
  return offers.find(({ player }) => player === draftOf(scene).asked) ?? offers.at(0);
}

/** The props of a button that makes `ask` what the draft is sent as. @param {KennethScene} scene @param {Command} ask */
export const choosing = (scene, ask) => ({
  "aria-pressed": draftCommand(scene) === ask,
  onclick() {
    draftOf(scene).asked = Number(ask.player);
    // At a full table the field may have scrolled out of sight.
    field?.focus();
  },
});

/** The same choice as a list, if it is this player's to make. @param {KennethScene} scene */
export function choiceOfPlayer(scene) {
  const asks = offered(scene.actions, "kenneth.ask");
  if (!asks.length) return null;
  const onchange = withText((player) => (draftOf(scene).asked = Number(player)));
  return h(
    "select",
    {
      value: String(draftCommand(scene)?.player),
      onchange,
      "aria-label": t("browser.kenneth.whom"),
    },
    asks.map(({ player }) => h("option", { value: String(player) }, nameOf(player))),
  );
}

/**
 * The questions and answers, in one conversation with the chat.
 * @param {KennethScene} scene @param {Child} prompt what stands above them
 */
export function questions(scene, prompt) {
  const { lines, canChat, open } = scene.talk;
  const line = lineToShowWhole(scene);
  const said = line
    ? h("p.put", { class: line.kind }, lineInWords(line))
    : talkLog(lines, { mount: talkSight.watch });
  return [
    scene.live ? h("div.dialogue", {}, prompt, said) : [prompt, said],
    scene.holders.length > 0 && composer(scene),
    h(
      "button.textual.more",
      { onclick: open },
      t(canChat ? "browser.kenneth.chat-or-read" : "browser.read-all"),
    ),
  ];
}

/**
 * The log cuts a long line, and chat pushes lines out of it. So the question that must be answered
 * takes its place, and in a replay so does a long question or answer while it is the newest line.
 * @param {KennethScene} scene
 */
function lineToShowWhole(scene) {
  const { lines } = scene.talk;
  if (owesAnswer(scene)) return lines.filter(({ kind }) => kind === "question").at(-1);
  const newest = lines.at(-1);
  if (scene.live || !newest || (newest.kind ?? "chat") === "chat") return undefined;
  return lineInWords(newest).length > LONG_LINE ? newest : undefined;
}

/** @param {KennethScene} scene */
function composer(scene) {
  const draft = draftOf(scene);
  const command = draftCommand(scene);
  const purpose = owesAnswer(scene) ? "answer" : "question";
  const label = t(purpose === "answer" ? "browser.kenneth.answer" : "browser.kenneth.question");
  const onsubmit = async () => {
    const text = draft[purpose];
    if (command && (await scene.act({ ...command, text })) && draft[purpose] === text)
      draft[purpose] = "";
  };
  return h(
    "form.inline",
    // A new purpose gets a new field, so that keys meant for a question do not land in an answer.
    { key: purpose, onsubmit },
    h("input", {
      value: draft[purpose],
      oninput: withText((text) => (draft[purpose] = text)),
      "aria-label": label,
      placeholder: command || purpose === "answer" ? label : t("browser.kenneth.draft"),
      autocomplete: "off",
      dir: "auto",
      mount: (/** @type {HTMLElement} */ element) => (field = element),
    }),
    h(
      "button.primary",
      { "aria-disabled": !command },
      command ? labelOf(command) : t("browser.send"),
    ),
  );
}
