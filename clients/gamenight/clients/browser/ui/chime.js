/** A chime and a buzz. */

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;
const BUZZ_MS = 120;

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound and vibration only after a tap, so call this during one. */
export function allowChime() {
  audio ??= new AudioContext();
  audio.resume();
}

export function chime() {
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
