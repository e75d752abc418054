// Fields and forms. None sends twice, and none loses what has been typed.

import { fill, h } from "./dom.js";
import { complain, messageOf, oneAtATime, problemLine } from "./widgets.js";

/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {Record<string, string>} Values A ticked checkbox is "on"; an unticked one is absent. */

let fields = 0;

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export function field(label, control, hint) {
  const id = `field-${++fields}`;
  control.id = id;
  if (hint) control.setAttribute("aria-describedby", `${id}-hint`);
  const parts = [h("label", { for: id }, label), control];
  const isCheckbox = control.matches("[type=checkbox]");
  return h("div", { class: isCheckbox ? "field check" : "field" },
    isCheckbox ? parts.reverse() : parts,
    hint && h("span", { class: "fine", id: `${id}-hint` }, hint));
}

/** @param {string} label @param {string} name @param {Attributes} attributes @param {string} [hint] */
export const input = (label, name, attributes = {}, hint) => field(label, h("input", { name, autocomplete: "off", ...attributes }), hint);

/** @param {string} label @param {string} name @param {Record<string, string>} options @param {string} chosen @param {string} [hint] */
export function select(label, name, options, chosen, hint) {
  const choices = Object.entries(options).map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return field(label, h("select", { name }, choices), hint);
}

/** @param {string} label @param {() => unknown} oninput */
export const searchBox = (label, oninput) => h("input", { type: "search", "aria-label": label, placeholder: label, maxlength: 500, oninput });

/** A form that shows a refusal in place and keeps what was typed.
 * @param {Child} content @param {string} action @param {(values: Values) => unknown} submit @param {Child} [otherButton] */
export function form(content, action, submit, otherButton) {
  const [problem, send] = [problemLine(), h("button", { class: "primary" }, action)];
  const element = h("form", { class: "stack" }, content, problem, h("div", { class: "row end" }, otherButton, send));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(problem);
    const values = Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)]));
    // Its dialog may have been closed while it waited.
    oneAtATime(send, () => submit(values), (error) => (element.isConnected ? fill(problem, messageOf(error)) : complain(element, error)));
  });
  return element;
}

/** One line to type and send. The box is free for the next line at once, and gets back one that is refused.
 * @param {string} label @param {string} action @param {(text: string) => Promise<unknown>} send @param {Attributes} attributes */
export function prompt(label, action, send, attributes = {}) {
  const box = h("input", { "aria-label": label, placeholder: label, autocomplete: "off", ...attributes });
  /** @type {Promise<unknown>} */
  let lastLine = Promise.resolve();
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const text = box.value;
    if (!text.trim()) return;
    box.value = "";
    lastLine = lastLine.then(() => send(text)).catch((error) => {
      box.value = box.value ? `${text} ${box.value}` : text;
      complain(box, error);
    });
  };
  return h("form", { class: "inline", onsubmit }, box, h("button", {}, action));
}

/** Lets a control follow a value on the server, except while it holds an edit. A ticked checkbox is "on".
 * @param {HTMLInputElement | HTMLSelectElement} control */
export function mirror(control) {
  const checkbox = control instanceof HTMLInputElement && control.type === "checkbox" ? control : undefined;
  const read = () => (checkbox ? (checkbox.checked ? "on" : "") : control.value);
  return {
    read,
    /** The value that an edit started from. */
    base: read(),
    /** @param {string} value */
    show(value) {
      if (read() === this.base && value !== this.base) Object.assign(control, checkbox ? { checked: value === "on" } : { value });
      if (read() === value) this.base = value;
    },
  };
}
