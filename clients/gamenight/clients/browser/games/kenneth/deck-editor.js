/** The dialog in which the host chooses, pastes, uploads and corrects a deck. */

/** @import { Act } from "../../types.js" */
/** @import { Row, Source } from "./deck-draft.js" */
import { h } from "../../lib/dom.js";
import { explain, t, translate } from "../../lib/words.js";
import { base, getJson, roomPath } from "../../net/http.js";
import { openDialog } from "../../ui/dialog.js";
import { checkbox, field, withText } from "../../ui/parts.js";
import { clearProblem, report, reportFailure } from "../../ui/problem.js";
import { DeckDraft, inOwnWords } from "./deck-draft.js";

/** @param {string} code @param {Act} act */
export async function openEditor(code, act) {
  const [current, { decks }] = await Promise.all([
    getJson(roomPath(code, "deck")),
    getJson("api/decks"),
  ]);
  const draft = new DeckDraft({ ...current, name: t("deck.current"), builtin: false }, decks);
  const use = async (/** @type {() => void} */ close) => {
    const { locations } = draft;
    // To the server, no locations would mean the standard deck.
    if (!locations.length) report({ code: "none-chosen" });
    else if (await act({ type: "kenneth.use-deck", locations })) close();
  };
  openDialog(
    () => t("deck.title"),
    (close) => [
      ownList(draft),
      h("fieldset", {}, h("legend", {}, t("browser.deck.combine")), draft.sources.map(sourceBox)),
      draft.dropsHomeMade && h("p.banner", {}, t("browser.deck.replaces")),
      h(
        "a",
        { href: `${base}/${roomPath(code, "deck.csv")}`, download: `deck-${code}.csv` },
        t("deck.download"),
      ),
      h("p.quiet", {}, t("deck.leave-out")),
      h("ul.deck", {}, draft.rows.map(locationRow)),
      h(
        "div.footer",
        {},
        h(
          "span",
          { role: "status" },
          t("deck.chosen", { count: draft.locations.length, total: draft.rows.length }),
        ),
        draft.unread
          ? h("button.primary", { onclick: () => read(draft, draft.text) }, t("deck.check"))
          : h("button.primary", { onclick: () => use(close) }, t("deck.use")),
      ),
    ],
  );
}

/** @param {DeckDraft} draft @param {string | File} body */
async function read(draft, body) {
  clearProblem();
  try {
    draft.adopt(t("deck.own"), await getJson("api/decks/check", { method: "POST", body }));
    draft.unread = typeof body === "string" && body !== draft.text;
  } catch (error) {
    reportFailure(error);
  }
}

/** @param {DeckDraft} draft */
function ownList(draft) {
  const oninput = withText((text) => Object.assign(draft, { text, unread: text.trim() !== "" }));
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    if (target.files?.length) await read(draft, target.files[0]);
    // Otherwise choosing the same file again, once corrected, would go unnoticed.
    target.value = "";
  };
  return [
    field(
      t("deck.own"),
      h("textarea", { rows: 4, placeholder: t("deck.example"), oninput, dir: "auto" }),
    ),
    h("p.quiet", {}, t("deck.how")),
    h("label.button", {}, t("deck.upload"), h("input.unseen", { type: "file", onchange })),
    h(
      "div.reading",
      { role: "status" },
      draft.own && h("strong", {}, t("deck.understood", { count: draft.own.rows.length })),
      draft.warnings.map((warning) => h("p.banner", {}, explain(warning))),
    ),
  ];
}

/** @param {Source} source */
function sourceBox(source) {
  const { name, builtin, locations } = source.deck;
  const label = h(
    "span",
    {},
    h("bdi", {}, translate({ text: name, builtin })),
    " ",
    h("small", {}, t("kenneth.deck-size", { count: locations.length })),
  );
  return checkbox(label, source.ticked, (ticked) => (source.ticked = ticked));
}

/** @param {Row} row */
function locationRow(row) {
  const { name, roles } = inOwnWords(row.location);
  const label = h(
    "span",
    {},
    h("bdi", {}, name),
    " ",
    h("small", { dir: "auto" }, roles.join(", ") || t("deck.no-roles")),
  );
  const edit = {
    "aria-label": t("browser.deck.correct", { name }),
    "aria-expanded": row.editing,
    onclick: () => (row.editing = !row.editing),
  };
  return h(
    "li",
    { key: row.id },
    checkbox(label, row.kept, (kept) => (row.kept = kept)),
    h("button.bare", edit, "✎"),
    row.editing && corrections(row),
  );
}

/** A corrected location is the host's own, and no longer translated. @param {Row} row */
function corrections(row) {
  const { name, roles } = inOwnWords(row.location);
  const correct = (/** @type {object} */ change) =>
    (row.location = { ...inOwnWords(row.location), ...change });
  const rename = withText((name) => correct({ name }));
  const recast = withText((text) =>
    correct({
      roles: text
        .split("\n")
        .map((role) => role.trim())
        .filter(Boolean),
    }),
  );
  // The roles are filled in once: tidying them on each key would eat a new line as it is typed.
  const mount = (/** @type {HTMLTextAreaElement} */ area) => (area.value = roles.join("\n"));
  return h(
    "div.stack",
    {},
    field(t("kenneth.location"), h("input", { value: name, oninput: rename, dir: "auto" })),
    field(t("browser.deck.roles"), h("textarea", { rows: 4, mount, oninput: recast, dir: "auto" })),
  );
}
