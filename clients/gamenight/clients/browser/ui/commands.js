/** Buttons for the commands that the server offers, worded from the catalogue. */

/** @import { Act, Command } from "../types.js" */
/** @import { Props } from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { hasWords, t } from "../lib/words.js";
import { confirmFirst } from "./dialog.js";

/** @template {Command["type"]} T @param {Command[]} offers @param {T[]} types */
export const offered = (offers, ...types) =>
  /** @type {(Command & {type: T})[]} */ (
    offers.filter(({ type }) => types.some((it) => it === type))
  );

/** @param {Command} command */
export const labelOf = (command) => t(`command.${command.type}`, command);

/** Sends a command, after asking `question` if the catalogue has it. @param {Command} command @param {Act} act */
export function give(command, act, question = `confirm.${command.type}`) {
  if (hasWords(question)) confirmFirst(t(question, command), labelOf(command), () => act(command));
  else act(command);
}

/** A click handler that ignores a double tap's second half, which may land on the next move. @param {Command} command @param {Act} act @param {string} [question] */
export const giveOnce = (command, act, question) => (/** @type {MouseEvent} */ event) => {
  if (event.detail < 2) give(command, act, question);
};

/** @param {Command} command @param {Act} act @param {Props} [props] @param {string} [question] */
export const commandButton = (command, act, props, question) =>
  h(
    "button",
    { type: "button", onclick: giveOnce(command, act, question), ...props },
    labelOf(command),
  );

/** A button for each offer of the given types. @param {Command[]} offers @param {Act} act @param {Command["type"][]} types */
export const commandButtons = (offers, act, ...types) =>
  offered(offers, ...types).map((command) => commandButton(command, act));
