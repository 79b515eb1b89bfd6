/** The catalogue of messages, in this player's language. */

/** @import { Notice, Player, Problem, Term } from "../types.js" */
import { getJson } from "../net/http.js";

/**
 * @typedef {string | {by: string, [when: string]: Message}} Message
 * @typedef {Record<string, unknown>} Params
 */

const BLANK = /\{(\w+)(?::(\w+))?\}/g;
const BLANK_FOR_NAME = /^(names?|claim|newcomer|was|winners|approvers|code|room)$/;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** The formats in which a list is joined as the language does it. @type {Record<string, Intl.ListFormatType>} */
const LIST_TYPES = { name: "conjunction", and: "conjunction", or: "disjunction" };

export let language = "en";
/** The language as this browser's region writes it, for dates, figures and lists. */
let locale = language;
let plurals = new Intl.PluralRules(language);
/** @type {Record<string, Message>} */
let messages = {};
/** @type {Map<string, string>} */
let terms = new Map();
/** A first visit fetches only the standard deck's terms. */
let wantsAllTerms = false;
/** Whether `terms` has them all, in the present language. */
let hasAllTerms = false;
/** Whether a screen has asked for one that is missing. */
export let lacksTerms = false;
/** @type {Map<unknown, string>} */
let names = new Map();
/** @type {Params} */
let background = {};
/**
 * What has been said for the screen being drawn, which tells what a browser may translate.
 * @type {{names: Set<string>, phrases: Set<string>, pattern?: RegExp}}
 */
let said = { names: new Set(), phrases: new Set() };
/** The parts of the catalogue that screens have asked for. @type {Set<string>} */
const chapters = new Set(["common"]);

/** The first of `wishes`, such as "sv-FI", that is on offer. @param {string[]} wishes @param {string[]} offered */
export function bestLanguage(wishes, offered) {
  const candidates = wishes.flatMap((wish) => [wish, wish.split("-")[0]]);
  return candidates.find((code) => offered.includes(code)) ?? "en";
}

/** @param {string} code */
export async function loadLanguage(code) {
  const isWhole = wantsAllTerms;
  const [translated, ...parts] = await Promise.all([
    getJson(isWhole ? `terms/${code}.json` : `terms/${code}/standard.json`),
    ...[...chapters].map((chapter) => getJson(`messages/${code}/${chapter}.json`)),
  ]);
  messages = Object.assign({}, ...parts);
  terms = new Map(Object.entries(translated));
  hasAllTerms = isWhole;
  plurals = new Intl.PluralRules(code);
  language = document.documentElement.lang = code;
  const regional = new RegExp(`^${code}-([a-z]{2}|\\d{3})$`, "i");
  locale = navigator.languages.find((wish) => regional.test(wish)) ?? code;
}

/** Words that a first visit does not need. @param {string} chapter */
export async function loadChapter(chapter) {
  chapters.add(chapter);
  const code = language;
  const more = await getJson(`messages/${code}/${chapter}.json`);
  if (code === language) Object.assign(messages, more);
}

export async function loadAllTerms() {
  wantsAllTerms = true;
  if (hasAllTerms) return;
  const code = language;
  const all = await getJson(`terms/${code}.json`);
  if (code !== language) return;
  terms = new Map(Object.entries(all));
  hasAllTerms = true;
}

/**
 * Sets whom player ids stand for, and the settings that fill any blank left over.
 * @param {Player[]} players @param {Params} settings
 */
export function speakOf(players, settings) {
  names = new Map(players.map(({ id, name }) => [id, name]));
  background = settings;
  names.forEach(noteName);
}

/** @param {unknown} name */
function noteName(name) {
  if (Array.isArray(name)) name.forEach(noteName);
  else if (typeof name === "string" && /\p{L}/u.test(name)) said.names.add(name);
}

/**
 * Words and names in turn. Names are found rather than marked, so that a text is fit for a title
 * or a field as it is, and a name is known in the chat too.
 * @param {string} text
 */
export function splitAtNames(text) {
  if (!said.names.size) return [text];
  said.pattern ??= patternOf([...said.names]);
  return text.replace(said.pattern, "$1\0$2\0").split("\0");
}

/** @param {string[]} words */
function patternOf(words) {
  const any = words
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"))
    .join("|");
  // Swedish and German put a genitive s right after a name. Safari before 16.4 has no lookbehind.
  return new RegExp(`(^|\\P{L})(${any})(?=s?(?!\\p{L}))`, "gu");
}

/** Whether the text is the catalogue's, rather than a player's. @param {string} text */
export const isPhrase = (text) => said.phrases.has(text);

export function forgetScreen() {
  said = { names: new Set(), phrases: new Set() };
}

/** @param {unknown} player */
export const nameOf = (player) => names.get(player) ?? "?";

/** @param {string} key */
export const hasWords = (key) => Object.hasOwn(messages, key);

/** @param {Term} term */
export function translate({ text, builtin }) {
  // English has no terms at all.
  if (builtin && terms.size && !terms.has(text)) lacksTerms = true;
  return (builtin && terms.get(text)) || text;
}

/** @param {string} key @param {Params} [params] */
export function t(key, params) {
  const values = { ...background, ...params };
  let message = messages[key] ?? key;
  while (typeof message !== "string") {
    message = message[caseOf(values[message.by])] ?? message.other ?? key;
  }
  const phrase = message.replace(BLANK, (_, name, format) => {
    if (BLANK_FOR_NAME.test(name)) noteName(values[name]);
    return fill(values[name], format);
  });
  said.phrases.add(phrase);
  return phrase;
}

/** @param {unknown} value */
function caseOf(value) {
  const count = Array.isArray(value) ? value.length : value;
  return typeof count === "number" ? plurals.select(count) : String(value);
}

/** @param {unknown} value @param {string} [format] @returns {string} */
function fill(value, format) {
  if (value == null) return "";
  if (Array.isArray(value)) {
    const items = value.map((each) => fill(each, format));
    const type = format && LIST_TYPES[format];
    return type ? new Intl.ListFormat(locale, { type }).format(items) : items.join(", ");
  }
  if (format === "name") return fill(nameOf(value));
  if (format === "game") return t(`game.${value}`);
  const text = typeof value === "object" ? translate(/** @type {Term} */ (value)) : String(value);
  // Isolated, a right-to-left name cannot pull the words beside it out of order.
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** The notices that this client has words for, as sentences. @param {Notice[]} notices */
export function tell(notices) {
  const known = notices.filter(({ type }) => hasWords(`notice.${type}`));
  return known.map((notice) => t(`notice.${notice.type}`, notice)).join(" ");
}

/** @param {Problem} problem */
export function explain({ code, details }) {
  const key = [`error.${code}`, `browser.error.${code}`].find(hasWords);
  const message = key ? t(key, details) : t("error.unknown", { code });
  return details?.line ? t("deck.at-line", { line: details.line, message }) : message;
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const figure = (value, options) =>
  value.toLocaleString(locale, { maximumFractionDigits: 1, ...options });

/** @param {number} value */
export const signed = (value) => figure(value, { signDisplay: "exceptZero" });

/** @param {number} time @param {Intl.DateTimeFormatOptions} [options] */
export const date = (time, options) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", ...options });
