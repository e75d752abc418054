// The small pieces that pages are made of.

import { Refusal } from "./api.js";
import { fill, h } from "./dom.js";

/** @typedef {import("./dom.js").Attributes} Attributes */

/** Anything but a refusal is a fault of this page, whose words are for the browser's console.
 * @param {unknown} error */
export function messageOf(error) {
  if (error instanceof Refusal) return error.message;
  reportError(error);
  return "Something went wrong on this page. Reload it, and try again.";
}

/** @param {string} text @param {boolean} isBad */
export function toast(text, isBad = false) {
  const note = h("div", { class: isBad ? "toast bad" : "toast" }, text);
  const toasts = document.getElementById("toasts");
  // A success replaces the one before it, while an error stays to be read.
  toasts?.querySelector(".toast:not(.bad)")?.remove();
  toasts?.append(note);
  setTimeout(() => note.remove(), isBad ? 8000 : 3000);
}

/** A place for what has gone wrong, which takes no room until then. */
export const problemLine = () => h("p", { class: "notice bad", role: "alert" });

/** Shows a failure in the dialog that `source` is in, which would cover a toast, or else in a toast.
 * @param {Element} source @param {unknown} error */
export function complain(source, error) {
  const line = source.closest("dialog[open]")?.querySelector("[role=alert]");
  if (line) fill(line, messageOf(error));
  else toast(messageOf(error), true);
}

/** Runs `work` unless `element` is busy already. The element is not disabled, since it would lose the focus.
 * @param {Element} element @param {() => unknown} work @param {(error: unknown) => void} onFailure */
export async function oneAtATime(element, work, onFailure) {
  if (element.matches("[aria-busy], [aria-disabled]")) return;
  element.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    onFailure(error);
  }
  element.removeAttribute("aria-busy");
}

/** @param {string} title @param {Child} subtitle @param {Child[]} actions */
export function heading(title, subtitle, ...actions) {
  document.title = `${title} · rejoin`;
  return h("header", { class: "row between" },
    h("div", { class: "field" }, h("h1", {}, title), h("div", { class: "muted" }, subtitle)),
    h("div", { class: "row" }, actions));
}

/** @param {string} label @param {string} base @param {[string, {label: string}][]} all @param {string} current */
export const tabs = (label, base, all, current) =>
  h("nav", { class: "tabs", "aria-label": label }, all.map(([name, tab]) =>
    h("a", { href: `${base}/${name}`, "aria-current": name === current && "page", "data-key": `${base}/${name}` }, tab.label)));

/** @param {string} title @param {string} text @param {Child} [action] */
export const empty = (title, text, action) => h("div", { class: "card empty" }, h("h2", {}, title), h("p", {}, text), action);

export const noSuchPage = () => empty("No such page", "The link may be mistyped, or out of date.");

/** @param {Child} text @param {string} [mood] */
export const tag = (text, mood = "") => h("span", { class: `tag ${mood}` }, text);

/** @param {string | null} text An address, a range or a MAC. */
export const address = (text) => text && h("code", { class: "address" }, text);

// The second half of a double click lands on whatever the first half has left under the pointer.
addEventListener("click", (event) => {
  if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

/** A button whose failure is shown, and which does one thing at a time.
 * @param {string} label @param {() => unknown} act @param {Attributes} attributes */
export function button(label, act, attributes = {}) {
  /** @param {{currentTarget: Element}} event */
  const onclick = ({ currentTarget }) => oneAtATime(currentTarget, act, (error) => complain(currentTarget, error));
  return h("button", { type: "button", onclick, "data-key": label, ...attributes }, label);
}

let lastTap = { x: 0, y: 0, at: -Infinity };

/** A small button that destroys or overturns its row without asking. Not every browser counts a
 * double tap as a double click, so it also ignores a second tap on the same spot.
 * @param {string} label @param {() => unknown} act @param {Attributes} attributes */
export function rowButton(label, act, attributes) {
  const element = button(label, act, { class: "small", ...attributes });
  element.addEventListener("click", (event) => {
    if (!event.detail) return;
    const { x, y, at } = lastTap;
    lastTap = { x: event.screenX, y: event.screenY, at: event.timeStamp };
    if (lastTap.at - at < 500 && Math.hypot(lastTap.x - x, lastTap.y - y) < 8) event.stopImmediatePropagation();
  }, { capture: true });
  return element;
}
