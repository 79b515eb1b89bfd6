/** The draft's locations, each of which can be left out, corrected or removed. */

/** @import { Row } from "./deck-draft.js" */
/** @import { Editing } from "./deck-editing.js" */
import { h } from "../../lib/dom.js";
import { explain, t } from "../../lib/words.js";
import { askFirst } from "../../ui/dialog.js";
import { checkbox, field, withText } from "../../ui/parts.js";
import { inOwnWords, rolesLine } from "./deck-text.js";

/** @param {Editing} editing */
export const locationRows = (editing) => [
  h(
    "div.heading",
    {},
    h("p.quiet", {}, t("deck.leave-out")),
    h("button", { onclick: editing.doing(() => editing.draft.addBlank()) }, t("editor.new")),
  ),
  h(
    "ul.deck",
    {},
    editing.draft.rows.map((row) => locationRow(row, editing)),
  ),
];

/** @param {Row} row @param {Editing} editing */
function locationRow(row, editing) {
  const { name, roles } = inOwnWords(row.location);
  const label = h(
    "span",
    {},
    h("bdi", {}, name || t("editor.unnamed")),
    " ",
    h("small", { dir: "auto" }, rolesLine(roles) || t("deck.no-roles")),
  );
  const edit = {
    "aria-label": t("browser.deck.correct", { name }),
    "aria-expanded": Boolean(row.typed),
    onclick: editing.doing(() => editing.draft.toggleFields(row)),
  };
  const tick = editing.doing((/** @type {boolean} */ kept) => (row.kept = kept));
  return h(
    "li",
    { key: row.id },
    checkbox(label, row.kept, tick),
    h("button.bare", edit, "✎"),
    row.typed && fields(row, row.typed, editing),
  );
}

/** Each key corrects the row at once. @param {Row} row @param {{name: string, roles: string}} typed @param {Editing} editing */
function fields(row, typed, editing) {
  const { draft } = editing;
  const control = (/** @type {"name" | "roles"} */ part) => ({
    value: typed[part],
    oninput: withText(editing.doing((text) => draft.correct(row, { ...typed, [part]: text }))),
    dir: "auto",
  });
  const mount = (/** @type {HTMLInputElement} */ input) => !typed.name && input.focus();
  const reveal = (/** @type {Element} */ all) => all.scrollIntoView({ block: "nearest" });
  const remove = editing.doing(() => draft.remove((other) => other === row));
  const { name } = inOwnWords(row.location);
  const askToRemove = () => askFirst(t("editor.remove-it", { name }), t("editor.remove"), remove);
  const duplicate = { code: "deck.duplicate", details: { name: row.location.name } };
  return h(
    "div.stack",
    { mount: reveal },
    field(t("kenneth.location"), h("input", { ...control("name"), mount })),
    draft.isDuplicate(row) && h("p.banner", {}, explain(duplicate)),
    field(t("editor.roles"), h("textarea", { ...control("roles"), rows: 3 })),
    h(
      "div.buttons",
      {},
      h("button", { onclick: name ? askToRemove : remove }, t("editor.remove")),
      h("button", { onclick: editing.doing(() => draft.toggleFields(row)) }, t("editor.done")),
    ),
  );
}
