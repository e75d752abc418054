// The pieces that pages are made of.

import { drawer, fill, h } from "./dom.js";
import { timeOfDay } from "./format.js";

/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {Record<string, string>} Values A ticked checkbox is "on"; an unticked one is absent. */

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} text @param {boolean} isBad */
export function toast(text, isBad = false) {
  const note = h("div", { class: isBad ? "toast bad" : "toast" }, text);
  const toasts = document.getElementById("toasts");
  // A success replaces the one before it, while an error stays to be read.
  toasts?.querySelector(".toast:not(.bad)")?.remove();
  toasts?.append(note);
  setTimeout(() => note.remove(), isBad ? 8000 : 3000);
}

/** @param {string} title @param {Child} subtitle @param {Child[]} actions */
export function heading(title, subtitle, ...actions) {
  document.title = `${title} · rejoin`;
  return h("header", { class: "row between" },
    h("div", { class: "field" }, h("h1", {}, title), h("div", { class: "muted" }, subtitle)),
    h("div", { class: "row" }, actions));
}

/** @param {string} title @param {string} text @param {Child} [action] */
export const empty = (title, text, action) => h("div", { class: "card empty" }, h("h2", {}, title), h("p", {}, text), action);

/** @param {Child} text @param {string} [mood] */
export const tag = (text, mood = "") => h("span", { class: `tag ${mood}` }, text);

// The second half of a double click lands on whatever the first half has left under the pointer.
addEventListener("click", (event) => {
  if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

/** A button whose failure is shown, and which does one thing at a time.
 * @param {string} label @param {() => unknown} act @param {Attributes} attributes */
export function button(label, act, attributes = {}) {
  let isBusy = false;
  const onclick = async () => {
    if (isBusy) return;
    isBusy = true;
    await Promise.resolve().then(act).catch((error) => toast(messageOf(error), true));
    isBusy = false;
  };
  return h("button", { type: "button", onclick, ...attributes }, label);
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

/** A form that shows a refusal in place and keeps what was typed.
 * @param {Child} content @param {string} action @param {(values: Values) => Promise<unknown>} submit @param {Child} [otherButton] */
export function form(content, action, submit, otherButton) {
  const problem = h("p", { class: "notice bad", role: "alert" });
  const send = h("button", { class: "primary" }, action);
  const element = h("form", { class: "stack" }, content, problem, h("div", { class: "row end" }, otherButton, send));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    fill(problem);
    send.disabled = true;
    const values = Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)]));
    await submit(values).catch((error) => fill(problem, messageOf(error)));
    send.disabled = false;
  });
  return element;
}

/** One line to type and send. It is emptied once `send` succeeds.
 * @param {string} label @param {string} action @param {(text: string) => Promise<unknown>} send @param {Attributes} attributes */
export function prompt(label, action, send, attributes = {}) {
  const box = h("input", { "aria-label": label, placeholder: label, required: true, autocomplete: "off", ...attributes });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await send(box.value).then(() => box.form?.reset(), (error) => toast(messageOf(error), true));
    submit.disabled = false;
  };
  const submit = h("button", {}, action);
  return h("form", { class: "inline", onsubmit }, box, submit);
}

/** @param {string} title @param {(close: () => void) => Child} content */
export function dialog(title, content) {
  const box = h("dialog", { "aria-label": title });
  box.addEventListener("close", () => box.remove());
  fill(box, h("div", { class: "stack" }, h("h2", {}, title), content(() => box.close())));
  document.body.append(box);
  box.showModal();
}

/** A form in a dialog, which closes once `submit` succeeds.
 * @param {string} title @param {Child} content @param {string} action @param {(values: Values) => Promise<unknown>} submit */
export function ask(title, content, action, submit) {
  dialog(title, (close) => form(content, action, (values) => submit(values).then(close), button("Cancel", close)));
}

/** Shows something that cannot be shown again. @param {string} title @param {string} text @param {string} secret */
export function reveal(title, text, secret) {
  const box = h("input", { readonly: true, value: secret });
  box.addEventListener("focus", () => box.select());
  dialog(title, (close) => [field(text, box), h("div", { class: "row end" }, button("Done", close, { class: "primary" }))]);
}

/** On a phone each row becomes a labelled record. A last column called "Actions" holds buttons.
 * @param {string[]} columns @param {Child[][]} rows */
export function records(columns, rows) {
  const head = columns.map((name) => h("th", { scope: "col" }, h("span", { class: name === "Actions" && "unseen" }, name)));
  /** @param {Child} content @param {number} index */
  const cell = (content, index) => h("td", { "data-label": columns[index], class: columns[index] === "Actions" && "actions" }, content);
  return h("div", { class: "card flush" },
    h("table", { class: "records" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows.map((row) => h("tr", {}, row.map(cell))))));
}

/** A scoreboard. `more` adds columns. @template {Scorer} P
 * @param {P[]} players @param {boolean} showsTeams @param {Record<string, (player: P) => Child>} more */
export function scoreboard(players, showsTeams, more) {
  /** @type {Record<string, (player: P) => Child>} */
  const columns = { Score: (p) => p.score, Kills: (p) => p.kills, Deaths: (p) => p.deaths, ...more };
  const head = Object.keys(columns).map((name) => h("th", { scope: "col", class: "number" }, h("span", { class: name === "Actions" && "unseen" }, name)));
  const rows = players.map((player) => h("tr", {},
    h("td", { class: `name ${showsTeams || player.team === "spectator" ? player.team : ""}` }, player.name, h("span", { class: "unseen" }, showsTeams && `, ${player.team}`)),
    Object.values(columns).map((value) => h("td", { class: "number" }, value(player)))));
  return h("table", {}, h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Player"), head)), h("tbody", {}, rows));
}

/** A log that follows its newest line, unless the reader has scrolled up. @param {string} label @param {string} whenEmpty @param {string} [look] */
export function log(label, whenEmpty, look = "") {
  const element = h("div", { class: `log ${look}`, role: "log", "aria-label": label, tabindex: 0, "data-empty": whenEmpty });
  /** @param {Line[]} lines */
  const add = (lines) => {
    if (!lines.length) return;
    const follows = element.scrollHeight - element.scrollTop - element.clientHeight < 30;
    element.append(...lines.map(({ at, kind, text }) => h("div", { class: kind }, h("time", {}, timeOfDay(at)), text)));
    while (element.childElementCount > 1000) element.firstElementChild?.remove();
    if (follows) element.scrollTop = element.scrollHeight;
  };
  return { element, add };
}

/** A list, newest first, that shows older entries on request. `refresh` loads the newest page again, and
 * forgets the entries that it no longer holds.
 * @template {{id: number}} T
 * @param {(query: string) => Promise<T[]>} load @param {(entries: T[]) => Child} draw */
export function history(load, draw) {
  const PAGE = 50;
  const element = h("div", { class: "stack" });
  /** @type {T[]} */
  let entries = [];
  let hasOlder = false;
  const show = drawer(element, (/** @type {[T[], boolean]} */ [all, more]) => [draw(all), more && button("Show older", older, { "data-key": "older" })]);
  const redraw = () => show([entries, hasOlder]);
  async function older() {
    const page = await load(`?limit=${PAGE}&before=${entries.at(-1)?.id}`);
    entries = [...entries.filter(({ id }) => id > (page[0]?.id ?? 0)), ...page];
    hasOlder = page.length === PAGE;
    redraw();
  }
  async function refresh() {
    const page = await load(`?limit=${PAGE}`);
    // Older entries stay in the list, unless more than a page of new ones has left a gap before them.
    const end = page.length === PAGE ? entries.findIndex(({ id }) => id === page[PAGE - 1].id) : -1;
    if (end < 0) hasOlder = page.length === PAGE;
    entries = end < 0 ? page : [...page, ...entries.slice(end + 1)];
    redraw();
  }
  /** @param {number} gone */
  function forget(gone) {
    entries = entries.filter(({ id }) => id !== gone);
    redraw();
  }
  return { element, refresh, forget };
}
