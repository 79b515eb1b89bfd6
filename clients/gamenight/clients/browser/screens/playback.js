/** A place in a finished round, and whose eyes it is seen through. */

/** @import { Replay, Scene } from "../types.js" */
import { redraw } from "../lib/dom.js";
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
  #timer = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.last = replay.frames.length - 1;
  }

  get playing() {
    return this.#timer !== 0;
  }

  play() {
    if (this.place === this.last) this.place = 0;
    this.#timer = setInterval(() => {
      if (this.place < this.last) this.place += 1;
      if (this.place === this.last) this.pause();
      redraw();
    }, FRAME_MS);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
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
