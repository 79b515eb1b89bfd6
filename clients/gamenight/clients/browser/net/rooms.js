/** The rooms that this device has sat in, so that a group finds its way back without the code. */

/** @import { View } from "../types.js" */
import { device } from "../lib/storage.js";
import { roomOf, savedGroups } from "./seats.js";

/** @typedef {{code: string, title?: string, at?: number}} KnownRoom */

const MOST_ROOMS = 60;

/** @returns {KnownRoom[]} */
const noted = () => device.get("rooms", []);

/** The latest first. Earlier releases noted no rooms, but their saved seats name some. */
export function knownRooms() {
  const rooms = new Map(noted().map((room) => [room.code, room]));
  for (const [{ entrance }] of savedGroups()) {
    const code = roomOf(entrance);
    if (entrance.type === "resume" && !rooms.has(code)) rooms.set(code, { code });
  }
  return [...rooms.values()];
}

/** @param {View} view */
export function noteRoom({ room: { code, title }, now }) {
  device.set("rooms", [{ code, title, at: now }, ...others(code)].slice(0, MOST_ROOMS));
}

/** @param {string} code */
export const forgetRoom = (code) => device.set("rooms", others(code));

/** @param {string} code */
const others = (code) => noted().filter((room) => room.code !== code);
