/** The dialog in which the host puts a deck together. Closing it loses nothing. */

/** @import { Act } from "../../types.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Row } from "./deck-draft.js" */
/** @import { KeptDeck } from "./deck-shelf.js" */
/** @import { Deck, Location } from "./types.js" */
import { h } from "../../lib/dom.js";
import { date, explain, loadAllTerms, loadChapter, t, translate } from "../../lib/words.js";
import { getJson, roomPath } from "../../net/http.js";
import { askFirst, openDialog } from "../../ui/dialog.js";
import { field, withText } from "../../ui/parts.js";
import { Editing } from "./deck-editing.js";
import { locationRows } from "./deck-rows.js";
import { firstNames, identity } from "./deck-text.js";

/** @param {string} code @param {Act} act */
export async function openEditor(code, act) {
  const [{ locations }, { decks }] = await Promise.all([
    getJson(roomPath(code, "deck")),
    getJson("api/decks"),
    loadChapter("deck-editor"),
    loadAllTerms(),
  ]);
  const editing = new Editing(code, locations, decks);
  const { draft } = editing;
  const isUntouched = !draft.text && draft.rows.every(({ location }) => location.builtin);
  openDialog(
    () => t("deck.title"),
    (close) => [
      editing.remembered.length > 0 &&
        deckList(t("editor.yours"), isUntouched, editing.remembered, editing),
      ownList(editing),
      deckList(t("deck.offered"), false, editing.offered, editing),
      h("div.reading", { role: "status" }, latestAddition(editing)),
      keeping(editing),
      locationRows(editing),
      footer(editing, async () => (await editing.use(act)) && close()),
    ],
  );
}

/** @param {Editing} editing */
function ownList(editing) {
  const { draft } = editing;
  const oninput = withText(editing.doing((text) => (draft.text = text)));
  const box = { rows: 3, placeholder: t("deck.example"), value: draft.text, oninput, dir: "auto" };
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    if (target.files?.length) await editing.add(target.files[0]);
    // Otherwise choosing the same file again, once corrected, would go unnoticed.
    target.value = "";
  };
  const add = { "aria-disabled": !draft.text.trim(), onclick: () => editing.addText() };
  return [
    field(t("deck.own"), h("textarea", box)),
    h("p.quiet", {}, t("deck.how")),
    h(
      "div.buttons",
      {},
      h("button", add, t("editor.add-text")),
      h("label.button", {}, t("deck.upload"), h("input.unseen", { type: "file", onchange })),
    ),
  ];
}

/** @param {string} title @param {boolean} open @param {(Deck | KeptDeck)[]} decks @param {Editing} editing */
function deckList(title, open, decks, editing) {
  const lines = decks.map((deck) => deckLine(deck, editing));
  return h("details.decks", { open }, h("summary", {}, title), h("ul", {}, lines));
}

/** @param {Deck | KeptDeck} deck @param {Editing} editing */
function deckLine(deck, editing) {
  const { draft } = editing;
  const name = nameOfDeck(deck);
  const own = new Set(deck.locations.map(identity));
  const isFromIt = (/** @type {Row} */ { location }) => own.has(identity(location));
  const held = draft.rows.filter((row) => row.kept && isFromIt(row)).length;
  const button = (/** @type {string} */ key, /** @type {() => void} */ change) =>
    h("button", { "aria-label": `${t(key)}: ${name}`, onclick: editing.doing(change) }, t(key));
  const remarks = [t("kenneth.deck-size", { count: own.size })];
  if ("at" in deck) remarks.push(deck.unfinishedIn ? t("editor.unfinished") : date(deck.at));
  const forget = (/** @type {KeptDeck} */ kept) =>
    askFirst(t("editor.forget-it", { name }), t("editor.forget"), () => editing.forget(kept));
  return h(
    "li",
    {},
    h("p", {}, h("bdi", {}, name), " ", h("small", {}, remarks.join(" · "))),
    "at" in deck &&
      h(
        "button.bare",
        { "aria-label": `${t("editor.forget")}: ${name}`, onclick: () => forget(deck) },
        "×",
      ),
    h(
      "div.buttons",
      {},
      button("editor.choose", () => draft.choose(deck)),
      held === own.size
        ? button("editor.remove", () => draft.remove(isFromIt))
        : button("editor.add", () => draft.add(deck)),
    ),
  );
}

/** A remembered deck goes by its first locations, and by the host's own if it can. @param {Deck | KeptDeck} deck */
function nameOfDeck(deck) {
  if ("name" in deck) return translate({ text: deck.name, builtin: deck.builtin });
  const rank = (/** @type {Location} */ { builtin }) => (builtin ? 1 : 0);
  return firstNames([...deck.locations].sort((a, b) => rank(a) - rank(b))).join(", ");
}

/** What became of each location in it, and what can be done about that. @param {Editing} editing @returns {Child} */
function latestAddition(editing) {
  const { draft } = editing;
  const { addition } = draft;
  if (!addition) return null;
  const fateOf = (/** @type {Row} */ { latest, kept }) =>
    latest === "known" && !kept ? "left-out" : latest;
  const fates = ["added", "merged", "known", "left-out"].map((fate) => {
    const met = draft.rows.filter((row) => fateOf(row) === fate).map((row) => row.location);
    const details = { count: met.length, names: firstNames(met) };
    if (!met.length) return null;
    // Several new ones are only counted, and on a phone their rows are below the screen.
    const sample = fate === "added" && met.length > 1 && details.names.join(", ");
    return [h("strong", {}, t(`editor.${fate}`, details)), sample && h("bdi", {}, sample)];
  });
  const button = (/** @type {string} */ key, /** @type {() => unknown} */ onclick) =>
    h("button", { onclick }, t(key));
  const keepOnly = editing.doing(() => draft.keepOnlyLatest());
  const undo = editing.doing(() => draft.takeBack());
  // On a phone, what a paste came to would otherwise be below the screen.
  const mount = (/** @type {Element} */ news) => editing.listsRead && news.scrollIntoView();
  return [
    h("div.fates", { key: editing.listsRead, mount }, fates),
    addition.warnings.map((warning) => h("p.banner", {}, explain(warning))),
    addition.others.map((name) => button(`deck.reading.${name}`, () => editing.switchTo(name))),
    h(
      "div.buttons",
      {},
      draft.hasMoreThanLatest && button("editor.only-these", keepOnly),
      !addition.alone && button("editor.undo", undo),
    ),
  ];
}

/** @param {Editing} editing */
function keeping(editing) {
  const { draft, isUnused, isAtRisk } = editing;
  const discard = editing.doing(() => draft.discard());
  const onclick = () => askFirst(t("editor.discard-it"), t("editor.discard"), discard);
  return h(
    "div.keeping",
    {},
    isUnused && !isAtRisk && h("p.quiet", {}, t("editor.draft")),
    h("button.textual", { onclick: () => editing.download() }, t("deck.download")),
    isUnused && h("button.textual", { onclick }, t("editor.discard")),
  );
}

/** The deck cannot be used while a list waits to be added to it. @param {Editing} editing @param {() => unknown} use */
function footer(editing, use) {
  const { locations, rows, text } = editing.draft;
  const chosen = t("deck.chosen", { count: locations.length, total: rows.length });
  return h(
    "div.footer",
    {},
    editing.isAtRisk && h("p.banner.unsaved", { role: "status" }, t("editor.unsaved")),
    h("span", { role: "status" }, chosen),
    text.trim()
      ? h("button.primary", { key: "add", onclick: () => editing.addText() }, t("editor.add-text"))
      : h("button.primary.settling", { key: "use", onclick: use }, t("deck.use")),
  );
}
