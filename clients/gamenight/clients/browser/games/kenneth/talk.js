/** Typed questions and answers, for a table that is not in one room. */

/** @import { Exchange, KennethScene } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { labelOf, offered } from "../../ui/commands.js";
import { withText } from "../../ui/parts.js";

/** Kept here, so that a vote in the middle of a sentence loses nothing. */
export const draft = { text: "", player: 0 };

/** What the draft would be sent as: an answer, or a question to the chosen player. @param {KennethScene} scene */
export function draftCommand({ actions }) {
  const offers = offered(actions, "kenneth.answer", "kenneth.ask");
  return offers.find(({ player }) => player === draft.player) ?? offers.at(0);
}

/** @param {KennethScene} scene */
export function talk(scene) {
  const lines = (scene.table.talk ?? []).map(exchange).reverse();
  const log = { tabindex: 0, role: "group", "aria-label": t("setting.kenneth.questions") };
  const content = lines.length ? lines : h("p.quiet", {}, t("browser.kenneth.no-talk"));
  return [h("div.talk", log, content), scene.live && scene.hand && composer(scene)];
}

/** @param {Exchange} exchange */
function exchange({ asker, player, question, answer }) {
  return h(
    "div",
    {},
    h("p", {}, t("notice.kenneth.asked", { asker, player, text: question })),
    answer && h("p.answer", {}, t("notice.kenneth.answered", { player, text: answer })),
  );
}

/** @param {KennethScene} scene */
function composer(scene) {
  const command = draftCommand(scene);
  const label = t(
    command?.type === "kenneth.answer" ? "browser.kenneth.answer" : "browser.kenneth.question",
  );
  const onsubmit = async () => {
    const { text } = draft;

    if (command && (await scene.act({ ...command, text })) && draft.text === text) draft.text = "";
  };
  const oninput = withText((text) => (draft.text = text));
  return h(
    "form.inline",
    { onsubmit },
    h("input", {
      value: draft.text,
      oninput,
      "aria-label": label,
      placeholder: label,
      autocomplete: "off",
      dir: "auto",
    }),
    h(
      "button.primary",
      { "aria-disabled": !command },
      command ? labelOf(command) : t("browser.kenneth.send"),
    ),
  );
}
