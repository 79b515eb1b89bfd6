/** The optional chime and buzz for a player's turn. */

import { device } from "../lib/storage.js";

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;
const BUZZ_MS = 120;

/** @type {AudioContext | undefined} */
let audio;
let wasYourTurn = false;

export const cueIsOn = () => device.get("cue", /** @type {boolean} */ (false));

/** @param {boolean} on */
export function setCue(on) {
  device.set("cue", on);
  if (on) wakeAudio();
  if (on) chime();
}

/** Chimes as the turn arrives. @param {boolean} isYourTurn */
export function cue(isYourTurn) {
  if (isYourTurn && !wasYourTurn && cueIsOn()) chime();
  wasYourTurn = isYourTurn;
}

function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

function chime() {
  if (!audio) return;
  navigator.vibrate?.(BUZZ_MS);
  for (const [place, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}

// Browsers allow sound and vibration only after a tap.
addEventListener("click", () => cueIsOn() && wakeAudio());
