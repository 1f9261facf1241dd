/** Short synthesised sounds. */
import { settings } from './storage.js';

/** @satisfies {Record<string, [wave: OscillatorType, noteSeconds: number, hertz: number[]]>} */
const TUNES = {
  open: ['sine', 0.06, [620]],
  flood: ['sine', 0.05, [520, 660, 880]],
  flag: ['triangle', 0.05, [880, 1175]],
  hint: ['sine', 0.09, [988, 1319]],
  won: ['triangle', 0.14, [523, 659, 784, 1047, 1319]],
  lost: ['sawtooth', 0.13, [147, 110, 73, 49]],
};

/** @type {AudioContext | undefined} */
let audio;

/** Browsers let sound start only in answer to the player, so input handlers call this. */
export function wakeAudio() {
  if (!settings.sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== 'running') audio.resume().catch(() => {});
}

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  if (!settings.sound || !audio) return;
  const [type, length, notes] = TUNES[name];
  let start = audio.currentTime;
  for (const frequency of notes) {
    const oscillator = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 2 * length);
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(start + 2 * length);
    start += length;
  }
}
