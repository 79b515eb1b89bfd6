/**
 * Checks for values that come from a file, which anyone may have edited. A check says whether a
 * value is safe to draw. Fields that it does not name pass, since a later release may add some.
 */

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
export const text = (value) => typeof value === "string";
/** @type {Check} */
export const flag = (value) => typeof value === "boolean";
/** @type {Check} */
export const number = Number.isFinite;
/** @type {Check} */
export const whole = Number.isSafeInteger;
/** @type {Check} */
const isObject = (value) => typeof value === "object" && !!value && !Array.isArray(value);

/** @param {number} least @param {number} most @returns {Check} */
export const between = (least, most) => (value) => whole(value) && value >= least && value <= most;

/** @param {unknown[]} choices @returns {Check} */
export const oneOf =
  (...choices) =>
  (value) =>
    choices.includes(value);

/** @param {Check[]} checks @returns {Check} */
export const either =
  (...checks) =>
  (value) =>
    checks.some((check) => check(value));

/** A field that is left out when it holds its default. @param {Check} check */
export const optional = (check) => either(oneOf(undefined), check);

/** @param {Check} check */
export const nullable = (check) => either(oneOf(undefined, null), check);

/** @param {Check} item @returns {Check} */
export const list =
  (item, least = 0) =>
  (value) =>
    Array.isArray(value) && value.length >= least && value.every((each) => item(each));

/** An object with keys of its own choosing. @param {Check} item @returns {Check} */
export const map = (item) => (value) => isObject(value) && list(item)(Object.values(value));

/** @param {Record<string, Check>} fields @returns {Check} */
export function shape(fields) {
  const checks = Object.entries(fields);
  return (value) => isObject(value) && checks.every(([name, check]) => check(value[name]));
}

export const playerId = between(1, Number.MAX_SAFE_INTEGER);
export const playerIds = list(playerId);
export const term = shape({ text, builtin: optional(flag) });
/** Within the years that a `Date` can hold. */
export const timestamp = between(0, 8.64e15);
