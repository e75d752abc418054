// The canvas, the clock, the speakers and the clipboard.

import { Speakers } from "./speakers.js";

/** More than this costs a laptop its frame rate, and shows nothing new. */
const MOST_PIXELS = 2560 * 1440;
const MOST_PIXEL_RATIO = 2;

/** `navigator.clipboard` needs HTTPS, which a server on a local network seldom has. @param {string} text */
function copy(text) {
  const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  return isCopied;
}

export class Host {
  /** When this frame began. */
  milliseconds = performance.now();
  speakers = new Speakers();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** @param {number} milliseconds */
  advance(milliseconds) {
    // A frame's time may lie just before that of a timer which ran ahead of it.
    this.milliseconds = Math.max(this.milliseconds, milliseconds);
  }

  /** Gives the canvas the pixels of the room that it has. */
  fit() {
    const { canvas } = this;
    const room = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(side, 1));
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO, Math.sqrt(MOST_PIXELS / (room[0] * room[1])));
    const [width, height] = room.map((side) => Math.max(Math.round(side * ratio), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  /** @param {import("./memory.js").Memory} memory @returns {import("./memory.js").Imports} */
  imports(memory) {
    return {
      width: () => this.canvas.width,
      height: () => this.canvas.height,
      density: () => this.canvas.width / Math.max(this.canvas.clientWidth, 1),
      copy: (text, length) => copy(memory.text(text, length)),
      milliseconds: () => this.milliseconds,
      hide_pointer: (hidden) => this.canvas.style.setProperty("cursor", hidden ? "none" : "auto"),
      sound_wanted: (rate) => this.speakers.wanted(rate),
      play: (samples, count) => this.speakers.play(memory.floats(samples, count)),
    };
  }
}
