/** A place in a finished round, and whose eyes it is seen through. */

/** @import { Replay, Scene } from "../types.js" */
import { redrawIn } from "../lib/dom.js";
import { speakOf, t } from "../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { talkLog, talkPanel } from "../ui/talk.js";

const FRAME_MS = 1300;

/** @param {Replay} replay */
function openTalk({ players, setup, talk = [] }) {
  openDialog(
    () => t("room.chat"),
    () => {
      // Dialogs are drawn with the names that the room has now, which may have changed since.
      speakOf(players, setup.settings);
      return talkLog(talk, { class: "whole" });
    },
  );
}

export class Playback {
  place = 0;
  /** The player whose view is shown, or 0 for everything revealed. */
  viewer = 0;
  /** When the next frame is due, while it plays. @type {number | undefined} */
  #due;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.last = replay.frames.length - 1;
    this.hasSecrets = replay.frames.some(({ hands = {} }) => Object.keys(hands).length > 0);
  }

  get playing() {
    return this.#due !== undefined;
  }

  /** The first step comes at once, so that the button visibly does something. */
  play() {
    this.#playFrom(this.place === this.last ? 0 : this.place + 1);
  }

  pause() {
    this.#due = undefined;
  }

  /** Called with each drawing, so that a replay that is no longer on the page stands still. */
  keepTime() {
    if (this.#due !== undefined && performance.now() >= this.#due) this.#playFrom(this.place + 1);
    if (this.#due !== undefined) redrawIn(this.#due - performance.now());
  }

  /** @param {number} place */
  #playFrom(place) {
    this.place = place;
    this.#due = place < this.last ? performance.now() + FRAME_MS : undefined;
  }

  /** @param {number} place */
  seek(place) {
    this.pause();
    this.place = Math.max(0, Math.min(this.last, place));
  }

  /** @returns {Scene} */
  get scene() {
    const { room, number, players, setup, frames, talk = [] } = this.replay;
    const { at, table, notices = [] } = frames[this.place];
    // A frame holds only the hands that changed.
    const hands = Object.assign({}, ...frames.slice(0, this.place + 1).map((frame) => frame.hands));
    const lines = talk.filter((line) => line.at <= at);
    const open = () => openTalk(this.replay);
    return {
      id: `${room}/${number}/replay`,
      players,
      setup,
      table,
      notices,
      now: at,
      talk: { lines, canChat: false, panel: talk.length > 0 && talkPanel(lines, open), open },
      live: false,
      shared: false,
      holders: [],
      looking: [],
      held: [],
      actions: [],
      act: async () => false,
      ...(this.viewer ? { you: this.viewer, hand: hands[this.viewer] } : { hands }),
    };
  }
}
