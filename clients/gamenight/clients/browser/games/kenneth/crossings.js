/** Crossing out locations and players: notes that never leave the device. */

/** @import { KennethScene } from "./types.js" */
import { device } from "../../lib/storage.js";

const ROUNDS_REMEMBERED = 20;

/** Nobody crosses out on a shared screen, where it would show who needs to. @param {KennethScene} scene */
export const canCross = ({ shared, holders }) => !shared && holders.length > 0;

/** @param {string} shelf its key in the device's storage */
function crossings(shelf) {
  /** @returns {Record<string, number[]>} */
  const allRounds = () => device.get(shelf, {});
  const keyOf = (/** @type {KennethScene} */ { id, you }) => `${id}/${you}`;
  const of = (/** @type {KennethScene} */ scene) =>
    scene.shared ? [] : (allRounds()[keyOf(scene)] ?? []);
  return {
    of,
    /** @param {KennethScene} scene @param {number} item */
    toggle(scene, item) {
      const crossed = of(scene);
      const next = crossed.includes(item)
        ? crossed.filter((other) => other !== item)
        : [...crossed, item];
      const rounds = Object.entries({ ...allRounds(), [keyOf(scene)]: next });
      device.set(shelf, Object.fromEntries(rounds.slice(-ROUNDS_REMEMBERED)));
    },
  };
}

/** By their places in the round's list. */
export const crossedLocations = crossings("crossed-out");
export const crossedPlayers = crossings("crossed-players");
