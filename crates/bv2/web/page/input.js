// The keyboard, the mouse and a gamepad, as one queue of events.

/** As in input.rs. */
const [DOWN, UP, CHARACTER, POINTER, WHEEL, AXIS, BLUR] = [1, 2, 3, 4, 5, 6, 7];

const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"];
/** In the order of the standard mapping. */
const PAD_BUTTONS = "A B X Y LeftShoulder RightShoulder LeftTrigger RightTrigger Back Start LeftStick RightStick Up Down Left Right"
  .split(" ").map((name) => `Pad${name}`);
const CONTROL_CHARACTERS = new Map([["Backspace", "\b"], ["Enter", "\r"]]);
/** Reload, the full screen and the developer's tools. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
/** Save, undo and redo are the map editor's. */
const OUR_SHORTCUTS = ["KeyS", "KeyZ", "KeyY"];
/** A wheel's notch, in pixels, lines and pages. */
const NOTCH = [100, 3, 1];
const MOST_PASTED = 1024;

export class Input {
  /** @type {{ kind: number, numbers: number[], name?: string }[]} */
  #events = [];
  /** What the game knows of the gamepad. @type {{ buttons: boolean[], axes: number[] }} */
  #pad = { buttons: [], axes: [] };

  /** @param {HTMLCanvasElement} canvas @param {AbortSignal} signal Gives the keys back to the page. */
  listen(canvas, signal) {
    const options = { signal, passive: false };
    addEventListener("keydown", (event) => this.#keyDown(event), options);
    addEventListener("keyup", (event) => {
      // macOS keeps to itself the releases that happen under Command.
      if (event.key === "Meta") this.#blur();
      this.#button(event.code, false);
    }, options);
    addEventListener("paste", (event) => {
      this.#type(event.clipboardData?.getData("text").slice(0, MOST_PASTED).replace(/\p{Cc}+/gu, " ").trim() ?? "");
    }, options);

    /** @param {MouseEvent} event */
    const mouse = (event) => {
      const ratio = canvas.width / canvas.clientWidth;
      this.#add(POINTER, event.clientX * ratio, event.clientY * ratio, event.movementX, event.movementY);
      if (event.type === "mousemove") return;
      this.#button(MOUSE_BUTTONS[event.button], event.type === "mousedown");
      // The others would scroll, paste or leave the page. The first must still give it the focus.
      if (event.button !== 0) event.preventDefault();
    };
    addEventListener("mousemove", mouse, options);
    addEventListener("mousedown", mouse, options);
    addEventListener("mouseup", mouse, options);
    addEventListener("contextmenu", (event) => event.preventDefault(), options);
    addEventListener("wheel", (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      this.#add(WHEEL, Math.round((-120 * event.deltaY) / NOTCH[event.deltaMode]));
    }, options);
    addEventListener("blur", () => this.#blur(), options);
  }

  /** A gamepad sends no events, and has to be asked. */
  pollPad() {
    const pad = document.hasFocus() ? firstPad() : undefined;
    const buttons = PAD_BUTTONS.map((_, index) => (pad?.buttons[index]?.value ?? 0) > 0.5);
    const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad?.axes ?? [];
    // DirectInput puts both triggers on Z.
    const axes = [leftX, leftY, (pad?.buttons[6]?.value ?? 0) - (pad?.buttons[7]?.value ?? 0), rightX, rightY];
    for (const [index, down] of buttons.entries()) {
      if (down !== (this.#pad.buttons[index] ?? false)) this.#button(PAD_BUTTONS[index], down);
    }
    for (const [index, value] of axes.entries()) {
      if (value !== (this.#pad.axes[index] ?? 0)) this.#add(AXIS, index, value);
    }
    this.#pad = { buttons, axes };
  }

  /** @param {import("./memory.js").Memory} memory @returns {import("./memory.js").Imports} */
  imports(memory) {
    return {
      next_event: (numbers) => {
        const event = this.#events.shift();
        if (!event) return 0;
        memory.floats(numbers, 4).set(event.numbers);
        if (event.name) memory.answer(event.name);
        return event.kind;
      },
    };
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    // Windows reports AltGr as Control and Alt.
    const isCommand = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    const isBrowsers = isCommand ? !OUR_SHORTCUTS.includes(event.code) : event.altKey || BROWSER_KEYS.includes(event.code);
    if (!isBrowsers) event.preventDefault();
    if (!event.repeat) this.#button(event.code, true);
    // A key that types nothing has a name of several letters.
    if (!isCommand) this.#type(CONTROL_CHARACTERS.get(event.key) ?? (/^.$/u.test(event.key) ? event.key : ""));
  }

  /** @param {string} text */
  #type(text) {
    for (const character of text) this.#add(CHARACTER, character.codePointAt(0) ?? 0);
  }

  /** @param {string | undefined} name @param {boolean} down */
  #button(name, down) {
    if (name) this.#events.push({ kind: down ? DOWN : UP, numbers: [], name });
  }

  #blur() {
    this.#add(BLUR);
    this.#pad = { buttons: [], axes: [] };
  }

  /** @param {number} kind @param {number[]} numbers */
  #add(kind, ...numbers) {
    this.#events.push({ kind, numbers });
  }
}

function firstPad() {
  try {
    return navigator.getGamepads().find((pad) => pad?.mapping === "standard");
  } catch {
    // Some browsers offer gamepads only over HTTPS.
    return undefined;
  }
}
