/** Locations as text: as this player reads and types them, and as a CSV file. */

/** @import { Location } from "./types.js" */
import { translate } from "../../lib/words.js";

const ROLE = /\s*["“„]((?:[^"\n]|"")*?)["”“] *(?=[,，、،\n]|$)|([^,，、،\n]+)/g;
const NEEDS_QUOTES = /^["“„]|[,，、،]/;
/** What a spreadsheet would take for a formula, a number or a date. */
const FORMULA = /(^|;)(?=['" ]*[-=+@－＝＋＠])/g;
const NUMBER = /^(?='*[0-9][-0-9.,:/%eE ]*$)/;
const NAMES_SHOWN = 3;

/** @param {string} text */
export const tidy = (text) => text.trim().replace(/\s+/g, " ").normalize();

/** What two names share when people would take one for the other. @param {string} text */
export const keyOf = (text) => tidy(text).normalize("NFKC").toLowerCase();

/** The same for two locations that are the same. @param {Location} location */
export const identity = ({ name, roles = [], builtin = false }) =>
  JSON.stringify([name, roles, builtin]);

/** @param {Location[]} some @param {Location[]} others */
export const areSame = (some, others) =>
  some.length === others.length && some.every((one, at) => identity(one) === identity(others[at]));

/** A location as this player reads it. @param {Location} location */
export function inOwnWords({ name, roles = [], builtin }) {
  const say = (/** @type {string} */ text) => translate({ text, builtin });
  return { name: say(name), roles: roles.map(say) };
}

/** @param {Location[]} locations */
export function firstNames(locations) {
  const names = locations.slice(0, NAMES_SHOWN).map((location) => inOwnWords(location).name);
  return locations.length > NAMES_SHOWN ? [...names, "…"] : names;
}

/** @param {string[]} roles */
export const rolesLine = (roles) =>
  roles.map((role) => (NEEDS_QUOTES.test(role) ? quoted(role) : role)).join(", ");

/**
 * Commas and new lines part the roles, except inside quotation marks. A repeated role is kept once.
 * @param {string} text
 */
export function typedRoles(text) {
  const roles = [...text.matchAll(ROLE)].map(([, inQuotes, bare]) =>
    tidy(bare ?? inQuotes.replaceAll('""', '"')),
  );
  const keys = roles.map(keyOf);
  return roles.filter((role, at) => role && keys.indexOf(keys[at]) === at);
}

/**
 * The same file as the server makes of a room's deck, but with no need of the server.
 * @param {Location[]} locations
 */
export function draftCsv(locations) {
  const length = Math.max(1, ...locations.map(({ roles = [] }) => roles.length));
  const header = ["Location", ...Array.from({ length }, (_, at) => `Role ${at + 1}`)];
  const rows = locations.map(({ name, roles = [] }) => [
    quoted(guarded(name)),
    ...roles.map(guarded).map((role) => (/[,;"]/.test(role) ? quoted(role) : role)),
  ]);
  return `\ufeff${[header, ...rows].map((row) => `${row.join(",")}\r\n`).join("")}`;
}

/** The reader drops the apostrophe again. @param {string} text */
const guarded = (text) => text.replace(NUMBER, "'").replace(FORMULA, "$1'");

/** @param {string} text */
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
