// The window, input and sound of a game that calls rejoin_port_open. SDL and GLUT bring their own.
// SPDX-License-Identifier: MIT OR Apache-2.0

import { Input } from "./input.js";
import { Speakers } from "./speakers.js";

/** More than this costs a laptop its frame rate, and shows nothing new. */
const MOST_PIXELS = 2560 * 1440;

export class Host {
  speakers = new Speakers();
  isOpen = false;

  /** @param {HTMLCanvasElement} canvas @param {AbortSignal} ended */
  constructor(canvas, ended) {
    this.canvas = canvas;
    this.input = new Input(canvas, ended);
  }

  /** @param {string} title */
  open(title) {
    if (title) document.title = title;
    if (!this.isOpen) this.input.listen();
    this.isOpen = true;
    this.canvas.classList.add("fills");
  }

  /** Reads the gamepad, fits the canvas to the window, and returns its width and height in pixels. */
  refresh() {
    const { canvas } = this;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (innerWidth * innerHeight)));
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(Math.round(side * ratio), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.input.pollPad();
    return [width, height];
  }
}
