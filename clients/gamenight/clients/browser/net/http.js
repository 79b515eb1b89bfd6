/** Addresses and requests, all relative to wherever the server is mounted. */

/** @import { Problem } from "../types.js" */

const KNOCK_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000;

/** The server's address as this browser dialled it, with no trailing slash. */
export const base = new URL("../..", import.meta.url).href.replace(/\/$/, "");

/** A request that the server refused or never answered. */
export class Failure extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.code);
    this.problem = problem;
  }
}

/** @param {unknown} error @returns {Problem} */
export function problemOf(error) {
  if (error instanceof Failure) return error.problem;
  throw error;
}

/** @param {string} code @param {string} rest */
export const roomPath = (code, rest) => `api/rooms/${encodeURIComponent(code)}/${rest}`;

/** How long to wait before trying the server again. @param {number} failures those before this one */
export const backOff = (failures) => Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures);

/**
 * What the server makes of this page's requests, or undefined if it does not answer.
 * @returns {Promise<{origin_allowed: boolean} | undefined>}
 */
export function knock() {
  // A browser makes requests for one address take turns, unless they keep out of its cache.
  const options = {
    cache: /** @type {const} */ ("no-store"),
    signal: AbortSignal.timeout(KNOCK_MS),
  };
  const path = `api/caller?origin=${encodeURIComponent(location.origin)}`;
  return getJson(path, options).catch(() => undefined);
}

/** Waits and asks again when told to slow down. @param {string} path @param {RequestInit} [options] @returns {Promise<any>} */
export async function getJson(path, options) {
  let response, body;
  try {
    response = await fetch(`${base}/${path}`, options);
    body = await response.json();
  } catch {
    throw new Failure({ code: "unreachable" });
  }
  if (response.ok) return body;
  if (body?.code !== "too-fast") throw new Failure(body?.code ? body : { code: "unreachable" });
  await new Promise((resume) => setTimeout(resume, body.retry_ms));
  return getJson(path, options);
}
