/** Why a websocket will not open, though the page loads. A browser does not say. */

/** @import { Problem } from "../types.js" */
import { getJson } from "./http.js";

/** Whether the server answered after the last failure. */
let wasUp = false;

/**
 * To be asked after each failure. A server that is restarting fails too, so a proxy gets the blame
 * only for a failure with an answer on both sides of it.
 * @returns {Promise<Problem | undefined>}
 */
export async function findBlockage() {
  const origin = encodeURIComponent(location.origin);
  const caller = await getJson(`api/caller?origin=${origin}`).catch(() => undefined);
  const isBlocked = wasUp && caller;
  wasUp = Boolean(caller);
  if (!isBlocked) return undefined;
  return caller.origin_allowed ? { code: "no-websocket" } : { code: "host-rewritten" };
}
