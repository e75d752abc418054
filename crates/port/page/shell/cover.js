// What the page shows in place of the game: its progress, its end, or what went wrong.
// SPDX-License-Identifier: MIT OR Apache-2.0

const MOST_LOG_LINES = 12;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** The last of what the game has written to standard error. @type {string[]} */
let lines = [];
let hasEnded = false;

/** @param {number} fraction */
export function showProgress(fraction) {
  if (hasEnded) return;
  find("#status").textContent = "Loading…";
  Object.assign(find("progress"), { hidden: false, value: fraction });
}

export function lift() {
  find("#cover").hidden = !hasEnded;
}

/** @param {string} line */
export function log(line) {
  console.error(line);
  lines = [...lines, line].slice(-MOST_LOG_LINES);
}

/** Shows a line below the game, or with no text takes it away. @param {string} text */
export function warn(text) {
  Object.assign(find("#warning"), { hidden: !text, textContent: text });
}

/** Only the first end is shown, since any later one follows from it. @param {string} text @param {boolean} isFailure */
export function end(text, isFailure) {
  if (hasEnded) return;
  hasEnded = true;
  document.exitPointerLock?.();
  find("#status").textContent = text;
  Object.assign(find("#log"), { hidden: !isFailure || lines.length === 0, textContent: lines.join("\n") });
  find("progress").hidden = find("canvas").hidden = true;
  find("#cover").hidden = find("button").hidden = false;
  find("button").addEventListener("click", () => location.reload());
  find("button").focus();
}
