import { h } from "./dom.js";
import { count } from "./format.js";
import { tag } from "./widgets.js";

/** @param {string} name @param {string} [look] */
const columnHead = (name, look) => h("th", { scope: "col", class: look }, h("span", { class: name === "Actions" && "unseen" }, name));

/** A table that is too wide scrolls sideways, which the keyboard can do only if it has the focus.
 * @param {string} label @param {HTMLElement} table */
const frame = (label, table) => h("div", { class: "card flush", role: "group", "aria-label": label, tabindex: 0, "data-key": label }, table);

/** On a phone each row becomes a labelled record. A last column called "Actions" holds buttons.
 * @template T @param {string} label @param {T[]} entries @param {(entry: T) => string | number} keyOf
 * @param {Record<string, false | ((entry: T) => Child)>} wanted The columns, without those that are `false`. */
export function records(label, entries, keyOf, wanted) {
  const columns = Object.entries(wanted).flatMap(([name, draw]) => (draw ? [{ name, draw }] : []));
  const rows = entries.map((entry) => h("tr", { "data-key": keyOf(entry) }, columns.map(({ name, draw }) => {
    const content = h("div", {}, draw(entry));
    return h("td", { "data-label": name, class: name === "Actions" && "actions" }, content.textContent && content);
  })));
  return frame(label, h("table", { class: "records" }, h("thead", {}, h("tr", {}, columns.map(({ name }) => columnHead(name)))), h("tbody", {}, rows)));
}

/** A scoreboard. `more` adds columns. @template {Scorer & {id?: number, is_muted?: boolean}} P
 * @param {P[]} players @param {boolean} showsTeams @param {Record<string, (player: P) => Child>} more */
export function scoreboard(players, showsTeams, more) {
  /** @type {Record<string, (player: P) => Child>} */
  const columns = { Score: (p) => count(p.score), Kills: (p) => count(p.kills), Deaths: (p) => count(p.deaths), ...more };
  const head = h("tr", {}, columnHead("Player"), Object.keys(columns).map((name) => columnHead(name, "number")));
  const rows = players.map((player) => h("tr", { "data-key": player.id },
    h("td", { class: `name ${showsTeams || player.team === "spectator" ? player.team : ""}` }, player.name, player.is_muted && [" ", tag("muted", "warn")], h("span", { class: "unseen" }, showsTeams && `, ${player.team}`)),
    Object.values(columns).map((value) => h("td", { class: "number" }, value(player)))));
  return frame("Scoreboard", h("table", { class: "scores" }, h("thead", {}, head), h("tbody", {}, rows)));
}
