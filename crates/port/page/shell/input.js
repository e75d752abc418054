// The keyboard, the mouse and a gamepad, as the lines that events.rs reads.
// SPDX-License-Identifier: MIT OR Apache-2.0

const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"];
/** In the order of the standard mapping. */
const PAD_BUTTONS = "A B X Y LeftShoulder RightShoulder LeftTrigger RightTrigger Back Start LeftStick RightStick Up Down Left Right".split(" ");
const CONTROL_CHARACTERS = new Map([["Backspace", "\b"], ["Enter", "\r"]]);
/** A wheel's notch, in pixels, lines and pages. */
const NOTCH = [100, 3, 1];

export class Input {
  /** @type {string[]} */
  #lines = [];
  /** The last line about each part of the gamepad. @type {string[]} */
  #pad = [];

  /** @param {HTMLCanvasElement} canvas @param {AbortSignal} ended Gives the keys back to the page. */
  constructor(canvas, ended) {
    this.canvas = canvas;
    this.ended = ended;
  }

  listen() {
    const options = { signal: this.ended, passive: false };
    addEventListener("keydown", (event) => this.#keyDown(event), options);
    // macOS keeps to itself the releases that happen under Command.
    addEventListener("keyup", (event) => this.#add(event.key === "Meta" ? "blur" : `up ${event.code}`), options);
    addEventListener("blur", () => this.#add("blur"), options);
    for (const type of /** @type {const} */ (["mousemove", "mousedown", "mouseup"])) addEventListener(type, (event) => this.#mouse(event), options);
    addEventListener("wheel", (event) => this.#add(`wheel ${Math.round((-120 * event.deltaY) / NOTCH[event.deltaMode])}`), options);
  }

  next() {
    return this.#lines.shift();
  }

  /** A gamepad sends no events, and has to be asked. Some browsers offer one only over HTTPS. */
  pollPad() {
    const pad = navigator.getGamepads?.().find((it) => it?.mapping === "standard");
    const pressure = (/** @type {number} */ button) => pad?.buttons[button]?.value ?? 0;
    const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad?.axes ?? [];
    const lines = [
      ...PAD_BUTTONS.map((name, button) => `${pressure(button) > 0.5 ? "down" : "up"} Pad${name}`),
      // DirectInput puts both triggers on Z.
      ...[leftX, leftY, pressure(6) - pressure(7), rightX, rightY].map((value, axis) => `axis ${axis} ${value}`),
    ];
    if (pad || this.#pad.length > 0) this.#add(...lines.filter((line, part) => line !== this.#pad[part]));
    this.#pad = pad ? lines : [];
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    // Windows reports AltGr as Control and Alt.
    const isCommand = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    if (!event.metaKey && !["F11", "F12"].includes(event.code)) event.preventDefault();
    if (event.altKey && event.code === "Enter") {
      if (!event.repeat) (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen()).catch(console.warn);
      return;
    }
    if (!event.repeat) this.#add(`down ${event.code}`);
    // A key that types nothing has a name of several letters.
    const typed = CONTROL_CHARACTERS.get(event.key) ?? event.key;
    if (!isCommand && /^.$/su.test(typed)) this.#add(`character ${typed.codePointAt(0)}`);
  }

  /** @param {MouseEvent} event */
  #mouse(event) {
    const ratio = this.canvas.width / innerWidth;
    const numbers = [event.clientX * ratio, event.clientY * ratio, event.movementX, event.movementY];
    this.#add(`pointer ${numbers.map(Math.round).join(" ")}`);
    if (event.type === "mousemove") return;
    this.#add(`${event.type === "mousedown" ? "down" : "up"} ${MOUSE_BUTTONS[event.button]}`);
    // The browser would scroll, paste or leave the page.
    event.preventDefault();
  }

  /** @param {string[]} lines */
  #add(...lines) {
    this.#lines.push(...lines);
  }
}
