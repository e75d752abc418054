// Sound, as short buffers laid end to end on Web Audio's clock. An AudioWorklet would need HTTPS.
// The pages of ported games use this file too.
// SPDX-License-Identifier: MIT OR Apache-2.0

/** How far the sound is mixed ahead. It grows with slow frames, and shrinks again. */
const LEAST_LEAD_SECONDS = 0.07;
const MOST_LEAD_SECONDS = 0.3;
/** A buffer that is to start sooner than this may miss its time. */
const MARGIN_SECONDS = 0.01;

export class Speakers {
  /** @type {AudioContext | undefined} */
  #context;
  #rate = 0;
  /** Where the next buffer starts, in whole samples, so that no seam is heard. */
  #next = 0;
  #askedAt = performance.now();
  #slowestFrameSeconds = 0;

  constructor() {
    for (const gesture of ["keydown", "mousedown", "touchend"]) addEventListener(gesture, () => this.#wake());
  }

  /** How many stereo frames to mix now. @param {number} rate */
  wanted(rate) {
    const now = performance.now();
    const seconds = Math.min((now - this.#askedAt) / 1000, MOST_LEAD_SECONDS);
    [this.#rate, this.#askedAt] = [rate, now];
    // Unheard sounds must still pass, or they would all play at the first click.
    if (this.#context?.state !== "running") return Math.round(seconds * rate);

    this.#slowestFrameSeconds = Math.max(seconds, this.#slowestFrameSeconds * 0.98);
    const lead = Math.min(Math.max(2 * this.#slowestFrameSeconds, LEAST_LEAD_SECONDS), MOST_LEAD_SECONDS);
    const { currentTime } = this.#context;
    this.#next = Math.max(this.#next, Math.ceil((currentTime + MARGIN_SECONDS) * rate));
    return Math.max(Math.ceil((currentTime + lead) * rate) - this.#next, 0);
  }

  /** @param {Float32Array} samples Left and right alternate. */
  play(samples) {
    const length = samples.length / 2;
    if (this.#context?.state !== "running" || length === 0) return;
    const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: this.#rate });
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let at = 0; at < length; at++) channel[at] = samples[2 * at + side];
    }
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#next / this.#rate);
    this.#next += length;
  }

  /** A browser lets a page make sound only after a gesture. */
  #wake() {
    if (this.#rate === 0 || typeof AudioContext === "undefined") return;
    // At the mixer's rate the browser resamples the whole stream, and not each buffer by itself.
    this.#context ??= new AudioContext({ sampleRate: this.#rate });
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }
}
