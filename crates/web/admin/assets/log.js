// Chat and the console: lines that arrive at the bottom.

import { h } from "./dom.js";
import { timeOfDay } from "./format.js";
import { button } from "./widgets.js";

const MOST_LINES = 1000;

/** @param {number} at @param {string} kind @param {Child[]} content */
export const logLine = (at, kind, ...content) => h("div", { class: kind }, h("time", {}, timeOfDay(at)), content);

/** The name of a line's author. The arrow keys reach it, so that Tab need not pass through every line.
 * @param {string} name @param {() => unknown} manage */
export const authorButton = (name, manage) => button(name, manage, { class: "author", tabindex: -1 });

/** @param {boolean} moderates */
export const chatHint = (moderates) =>
  h("p", { class: "fine" }, "The server keeps the last 200 lines.", moderates && " Choose a name, by a click or with ↑ and ↓, to act on its player even if they have left.");

/** A log that opens at its newest line, and follows it unless the reader has scrolled up. Lines are
 * never drawn again, so a selection stays.
 * @param {string} label @param {string} whenEmpty @param {string} [look] */
export function log(label, whenEmpty, look = "") {
  const element = h("div", { class: `log ${look}`, role: "log", "aria-label": label, tabindex: 0, "data-empty": whenEmpty });
  let [follows, lastTop] = [true, 0];
  const noteScrolling = () => {
    const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 10;
    follows = isAtEnd || (follows && element.scrollTop >= lastTop);
    lastTop = element.scrollTop;
  };
  const toEnd = () => {
    element.scrollTop = element.scrollHeight;
    [follows, lastTop] = [true, element.scrollTop];
  };
  element.addEventListener("scroll", noteScrolling);
  // It has no height until the page shows it.
  new ResizeObserver(() => follows && toEnd()).observe(element);

  element.addEventListener("keydown", (event) => {
    const names = [...element.querySelectorAll("button")].filter((name) => name.offsetParent);
    if (!names.length || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    const current = names.findIndex((name) => name === event.target);
    names[current < 0 ? names.length - 1 : current + (event.key === "ArrowUp" ? -1 : 1)]?.focus();
  });

  /** @param {HTMLElement[]} lines */
  const add = (lines) => {
    if (!lines.length) return;
    noteScrolling();
    element.append(...lines);
    while (element.childElementCount > MOST_LINES) element.firstElementChild?.remove();
    if (follows) toEnd();
  };
  return { element, add, toEnd };
}
