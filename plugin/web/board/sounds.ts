// The knock of a piece, made on the spot, so that the page needs no file for it.

let audio: AudioContext | undefined;

function knock(after: number, pitch: number, loudness: number) {
  audio ??= new AudioContext();
  const start = audio.currentTime + after;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  const volume = new GainNode(audio, { gain: 0 });
  tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(pitch / 2.5, start + 0.05);
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + 0.07);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.08);
}

export function soundOf({ san }: Step) {
  knock(0, /[+#]/.test(san) ? 620 : 420, 0.3);
  if (/[xO]/.test(san)) knock(0.045, 300, 0.35);
}
