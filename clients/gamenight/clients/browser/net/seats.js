/**
 * Saved seats. Each tab sits in its own, so two tabs can be two players, and the device keeps them
 * all, so a closed tab's seat can be taken up again.
 */

/** @import { Entrance } from "../types.js" */
import { device, tab } from "../lib/storage.js";

/** @typedef {{name: string, entrance: Exclude<Entrance, {type: "watch"}>}} Seat */

const MOST_SEATS = 30;

/** `crypto.randomUUID` is missing on plain http. */
export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The code of the room that an entrance leads to, or "" for a new one. @param {Entrance} entrance */
export const roomOf = (entrance) => (entrance.type === "create" ? "" : entrance.room);

/** Newest first. @returns {Seat[]} */
export const savedSeats = () => device.get("seats", []);

/** @param {string} code @returns {Seat | null} */
export const seatOfThisTab = (code) => tab.get(`seat.${code}`, null);

/** @param {Seat} seat */
export function saveSeat(seat) {
  tab.set(`seat.${roomOf(seat.entrance)}`, seat);
  device.set("seats", [seat, ...seatsOtherThan(seat)].slice(0, MOST_SEATS));
}

/** @param {Seat} seat */
export function forgetSeat(seat) {
  tab.set(`seat.${roomOf(seat.entrance)}`, null);
  device.set("seats", seatsOtherThan(seat));
}

/** @param {Seat} seat */
const seatsOtherThan = ({ entrance }) =>
  savedSeats().filter((saved) => saved.entrance.token !== entrance.token);
