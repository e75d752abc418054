// The keyboard, the mouse, fingers, a gamepad and files, as one queue of events.

/** As in input.rs. */
const [DOWN, UP, CHARACTER, POINTER, WHEEL, AXIS, BLUR, TOUCH, TEXT, FILE] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"];
/** In the order of the standard mapping. */
const PAD_BUTTONS = "A B X Y LeftShoulder RightShoulder LeftTrigger RightTrigger Back Start LeftStick RightStick Up Down Left Right"
  .split(" ").map((name) => `Pad${name}`);
const CONTROL_CHARACTERS = new Map([["Backspace", "\b"], ["Enter", "\r"]]);
/** Reload, the full screen and the developer's tools. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
/** Select, copy and cut are a field's, and save, undo and redo the map editor's. */
const OUR_SHORTCUTS = ["KeyA", "KeyC", "KeyX", "KeyS", "KeyZ", "KeyY"];
/** A wheel's notch, in pixels, lines and pages. */
const NOTCH = [100, 3, 1];
const MOST_PASTED = 1024;
/** As in port-host. */
const MOST_FILE_BYTES = 16 << 20;

export class Input {
  /** @type {{ kind: number, numbers: number[], answer?: string | Uint8Array }[]} */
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

    /** @param {TouchEvent} event */
    const touch = (event) => {
      // The browser would scroll or zoom, and then make mouse events of it.
      event.preventDefault();
      const [ratio, isDown] = [canvas.width / canvas.clientWidth, ["touchstart", "touchmove"].includes(event.type)];
      // A whole identifier may not fit a float.
      for (const it of event.changedTouches) this.#add(TOUCH, it.clientX * ratio, it.clientY * ratio, it.identifier & 0xffff, Number(isDown));
    };
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) canvas.addEventListener(type, touch, options);

    addEventListener("dragover", (event) => event.preventDefault(), options);
    addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#read(event.dataTransfer?.files[0]);
    }, options);
  }

  /** Replaces the text of the field that a phone's keyboard types in. @param {string} text */
  replaceText(text) {
    this.#events.push({ kind: TEXT, numbers: [], answer: text });
  }

  /** @param {string} key */
  tap(key) {
    for (const down of [true, false]) this.#button(key, down);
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
        if (event.answer !== undefined) memory.answer(event.answer);
        return event.kind;
      },
      choose_file: (extension, length) => {
        const chooser = Object.assign(document.createElement("input"), { type: "file", accept: `.${memory.text(extension, length)}` });
        chooser.addEventListener("change", () => void this.#read(chooser.files?.[0]));
        chooser.click();
      },
    };
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    // Windows reports AltGr as Control and Alt.
    const isCommand = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    // A shortcut goes by the letter on the key, wherever the keyboard's layout puts that.
    const shortcut = isCommand && /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : undefined;
    const isBrowsers = isCommand ? !OUR_SHORTCUTS.includes(shortcut ?? event.code) : event.altKey || BROWSER_KEYS.includes(event.code);
    if (!isBrowsers) event.preventDefault();
    if (!event.repeat && shortcut && shortcut !== event.code) this.tap(shortcut);
    else if (!event.repeat) this.#button(event.code, true);
    // A key that types nothing has a name of several letters.
    if (!isCommand) this.#type(CONTROL_CHARACTERS.get(event.key) ?? (/^.$/u.test(event.key) ? event.key : ""));
  }

  /** @param {File | undefined} file */
  async #read(file) {
    if (!file) return;
    const name = new TextEncoder().encode(file.name);
    const whole = await new Blob([name, file.slice(0, MOST_FILE_BYTES)]).arrayBuffer().catch(() => undefined);
    this.#events.push({ kind: FILE, numbers: [name.length, Number(Boolean(whole))], answer: whole ? new Uint8Array(whole) : name });
  }

  /** @param {string} text */
  #type(text) {
    for (const character of text) this.#add(CHARACTER, character.codePointAt(0) ?? 0);
  }

  /** @param {string | undefined} name @param {boolean} down */
  #button(name, down) {
    if (name) this.#events.push({ kind: down ? DOWN : UP, numbers: [], answer: name });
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
