// A phone's own keyboard. It types only in a real field, which lies at the top, where the keys cannot cover it.

export class Keyboard {
  #isComposing = false;

  /** @param {HTMLFormElement} form @param {import("./input.js").Input} input */
  constructor(form, input) {
    this.form = form;
    this.field = /** @type {HTMLInputElement} */ (form.elements[0]);
    form.addEventListener("input", () => input.replaceText(this.field.value));
    form.addEventListener("compositionstart", () => (this.#isComposing = true));
    form.addEventListener("compositionend", () => (this.#isComposing = false));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      input.tap("Enter");
    });
    // The game would take these for its own.
    form.addEventListener("keydown", (event) => event.key === "Escape" || event.stopPropagation());
    for (const type of ["paste", "mousemove", "mousedown", "mouseup", "contextmenu"]) {
      form.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  /** Brings the keys up if the game has asked for them. A phone allows that only while it handles a touch. */
  raise() {
    if (!this.form.hidden) this.field.focus();
  }

  /** @param {import("./memory.js").Memory} memory @returns {import("./memory.js").Imports} */
  imports(memory) {
    const { form, field } = this;
    return {
      offer: (text, length, label, labelLength, isSecret) => {
        const [value, placeholder, type] = [memory.text(text, length), memory.text(label, labelLength), isSecret ? "password" : "text"];
        if (form.hidden || field.placeholder !== placeholder || field.type !== type) {
          form.hidden = this.#isComposing = false;
          Object.assign(field, { placeholder, type });
        }
        // The game may have cut or respelt the text. A keyboard loses its place if a word changes under it.
        if (field.value !== value && !this.#isComposing) field.value = value;
      },
      withdraw() {
        if (form.hidden) return;
        field.blur();
        [form.hidden, field.value] = [true, ""];
      },
    };
  }
}
