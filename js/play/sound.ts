/** Sounds, made by Web Audio from a few notes each. */

export type Sound = "move" | "board" | "win" | "loss" | "draw";

/** Semitones above middle C, played this many seconds apart. */
const TUNES: Record<Sound, { notes: number[]; gap: number }> = {
  move: { notes: [], gap: 0 },
  board: { notes: [12, 19], gap: 0.09 },
  win: { notes: [12, 16, 19, 24, 28], gap: 0.11 },
  loss: { notes: [7, 3, 0, -5], gap: 0.2 },
  draw: { notes: [9, 9], gap: 0.22 },
};
/** When the piece lands, in seconds. */
const LANDING = 0.18;

/** One for the page: browsers allow only a few. */
const page = globalThis as { ninefoldAudio?: AudioContext };
let resting = 0;

function note(audio: AudioContext, semitones: number, delay: number, length: number): void {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, {
    type: "triangle",
    frequency: 261.63 * 2 ** (semitones / 12),
  });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(0.16, start + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.0005, start + length);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}

export function sound(name: Sound, side: string): void {
  // Browsers allow no sound before the first click or key.
  if (!globalThis.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  page.ninefoldAudio ??= new AudioContext();
  const audio = page.ninefoldAudio;
  audio.resume();
  note(audio, side === "X" ? 7 : 2, LANDING, 0.11);
  const { notes, gap } = TUNES[name];
  notes.forEach((semitones, index) => {
    note(audio, semitones, LANDING + 0.25 + index * gap, 0.5);
  });
  clearTimeout(resting);
  resting = setTimeout(() => audio.suspend(), 5000);
}
