import { fill, h } from "./dom.js";
import { field, form } from "./forms.js";
import { button } from "./widgets.js";

/** What had the focus before the first of the open dialogs. @type {Element | null} */
let firstOpener = null;

/** A dialog whose way out stays in view, since a phone has no Escape key.
 * @param {string} title @param {(close: () => void) => Child} content */
export function dialog(title, content) {
  const box = h("dialog", { "aria-label": title });
  const close = () => {
    box.close();
    // After a click in the dialog, Chromium gives a field back its focus without its caret.
    const opener = document.activeElement;
    if (!(opener instanceof HTMLInputElement)) return;
    opener.blur();
    opener.focus();
  };
  if (!document.activeElement?.closest("dialog")) firstOpener = document.activeElement;
  box.addEventListener("close", () => {
    box.remove();
    // The browser would give the focus to a button of another dialog that has gone too.
    if (document.activeElement === document.body && firstOpener instanceof HTMLElement) firstOpener.focus();
  });
  fill(box,
    h("div", { class: "headline" }, h("h2", {}, title), button("✕", close, { "aria-label": "Close" })),
    h("div", { class: "stack" }, content(close)));
  document.body.append(box);
  box.showModal();
  // Without a field the focus stays on Close, so that a stray Enter confirms nothing.
  const first = box.querySelector("input, select");
  if (first instanceof HTMLElement) first.focus();
  return box;
}

/** A form in a dialog, which closes once `submit` succeeds.
 * @param {string} title @param {Child} content @param {string} action @param {(values: import("./forms.js").Values) => unknown} submit */
export function ask(title, content, action, submit) {
  return dialog(title, (close) => form(content, action, async (values) => {
    await submit(values);
    close();
  }, button("Cancel", close)));
}

/** Says what would happen, and asks before doing it.
 * @param {string} question @param {string} effect @param {string} action @param {() => unknown} act */
export const askFirst = (question, effect, action, act) => ask(question, h("p", {}, effect), action, act);

/** Asks the same, and settles with the answer once the dialog has closed.
 * @param {string} question @param {string} effect @param {string} action @returns {Promise<boolean>} */
export const agrees = (question, effect, action) => new Promise((resolve) => {
  let isAgreed = false;
  askFirst(question, effect, action, () => (isAgreed = true)).addEventListener("close", () => resolve(isAgreed));
});

/** @param {string} title @param {Child} content */
export const tell = (title, content) => dialog(title, (close) => [content, h("div", { class: "row end" }, button("Done", close, { class: "primary" }))]);

/** Shows something that cannot be shown again. @param {string} title @param {string} text @param {string} secret */
export function reveal(title, text, secret) {
  const box = h("input", { readonly: true, value: secret });
  box.addEventListener("focus", () => box.select());
  tell(title, field(text, box));
}
