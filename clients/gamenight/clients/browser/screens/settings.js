/** A game's settings, for all to read and the host to change. The server describes the fields. */

/** @import { Act, GameView, ServerInfo, SettingField, Settings, View } from "../types.js" */
import { h } from "../lib/dom.js";
import { hasWords, t } from "../lib/words.js";
import { commandButtons, offered } from "../ui/commands.js";
import { openDialog } from "../ui/dialog.js";
import { checkbox, field, panel, withText } from "../ui/parts.js";
import { group } from "../visit.js";

/** @param {View} view @param {GameView} game @param {ServerInfo} info */
export function settingsPanel({ room }, game, info) {
  const { offers: controls, act } = group;
  const fields = info.games.find(({ id }) => id === room.game)?.settings ?? [];
  const { settings } = room.lobby;
  const line = (/** @type {SettingField} */ { name }) => {
    const key = `setting.${room.game}.${name}`;
    return h(
      "div",
      {},
      h("dt", {}, t(key)),
      h("dd", {}, h("bdi", {}, valueInWords(key, settings[name]))),
    );
  };
  const onclick = () => openForm(room.game, fields, settings, act);
  return panel(
    t(`game.${room.game}`),
    h("dl.settings", {}, fields.map(line)),
    game.extras?.(room.lobby, { code: room.code, controls, act }),
    offered(controls, "configure").length > 0 &&
      h(
        "div.buttons",
        {},
        h("button", { onclick }, t("command.configure")),
        commandButtons(controls, act, "choose-game"),
      ),
  );
}

/** @param {string} key @param {Settings[string]} value */
function valueInWords(key, value) {
  if (typeof value === "boolean") return t(value ? "word.on" : "word.off");
  return hasWords(`${key}.${value}`) ? t(`${key}.${value}`) : String(value);
}

/** @param {string} game @param {SettingField[]} fields @param {Settings} current @param {Act} act */
function openForm(game, fields, current, act) {
  const draft = { ...current };
  const save = async (/** @type {() => void} */ close) => {
    for (const { type, name } of fields) if (type === "number") draft[name] = Number(draft[name]);
    if (await act({ type: "configure", settings: { ...draft } })) close();
  };
  openDialog(
    () => t("room.settings"),
    (close) =>
      h(
        "form.stack",
        { onsubmit: () => save(close) },
        fields.map((each) => [
          control(`setting.${game}.${each.name}`, each, draft),
          each.type === "choice" && variantRules(`rules.${game}.${draft[each.name]}`),
        ]),
        h("button.primary", {}, t("word.save")),
      ),
  );
}

/** What a choice changes, if the game has rules to tell of it. @param {string} key */
const variantRules = (key) => hasWords(key) && h("p.quiet", {}, t(key));

/** @param {string} key @param {SettingField} setting @param {Settings} draft */
function control(key, setting, draft) {
  const value = draft[setting.name];
  const set = (/** @type {Settings[string]} */ next) => (draft[setting.name] = next);
  const typed = { value: String(value), oninput: withText(set), required: true };
  switch (setting.type) {
    case "switch":
      return checkbox(t(key), Boolean(value), set);
    case "text":
      return field(t(key), h("input", { ...typed, dir: "auto" }));
    case "number":
      return field(
        t(key),
        h("input", { type: "number", min: setting.least, max: setting.most, ...typed }),
      );
    case "choice": {
      const option = (/** @type {string | number} */ choice) =>
        checkbox(valueInWords(key, choice), choice === value, () => set(choice), {
          type: "radio",
          name: setting.name,
        });
      return h("fieldset.choices", {}, h("legend", {}, t(key)), setting.choices.map(option));
    }
  }
}
