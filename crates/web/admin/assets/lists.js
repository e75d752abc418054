// Lists that follow the server, can be searched, and say when they are cut.

import { api, keepFresh, latest } from "./api.js";
import { h, update } from "./dom.js";
import { count } from "./format.js";
import { searchBox } from "./forms.js";
import { button, complain, empty } from "./widgets.js";

const FIRST_PAGE = 50;
const LARGEST_PAGE = 500;
/** A list that is known whole and is no longer than this needs no search. */
const AT_A_GLANCE = 8;

/** What a list has loaded. `hasMore` means that more can be loaded, and `isCut` that only a search finds the rest.
 * @template T @typedef {{entries: T[], total?: number, isCut?: boolean, hasMore?: boolean, isShort?: boolean}} Found */

/** @param {number} shown @param {number} [total] */
export const cutNote = (shown, total) =>
  h("p", { class: "fine" }, `These are ${total ? `${count(shown)} of ${count(total)}` : `the first ${count(shown)}`}. Search to find the others.`);

/** Loads a list, and keeps it current until the page is left. Without `whenEmpty`, an empty one is drawn like any other.
 * @template {Found<unknown>} F @param {AbortSignal} signal @param {string} searchLabel
 * @param {(search: string, most: number) => Promise<F>} load
 * @param {{draw: (found: F, refresh: () => Promise<void>) => Child, whenEmpty?: () => Child}} look */
export async function list(signal, searchLabel, load, { draw, whenEmpty }) {
  let most = FIRST_PAGE;
  const results = h("div", { class: "stack" });
  const search = searchBox(searchLabel, () => {
    most = FIRST_PAGE;
    refresh().catch((error) => complain(search, error));
  });
  const showMore = () => {
    most += LARGEST_PAGE / 2;
    return refresh();
  };
  /** @type {() => Promise<void>} */
  const refresh = latest(() => load(search.value.trim(), most), (found) => {
    const { entries, total, isCut, hasMore, isShort = entries.length === 0 } = found;
    search.hidden = isShort && !search.value && search !== document.activeElement;
    if (!entries.length && whenEmpty) return update(results, search.value.trim() ? empty("Nothing found", "Nothing matches the search.") : whenEmpty());
    update(results, draw(found, refresh), (isCut || hasMore) && h("div", { class: "row between" }, cutNote(entries.length, total), hasMore && button("Show more", showMore)));
  });
  await keepFresh(signal, refresh);
  return { element: h("div", { class: "stack" }, search, results), refresh };
}

/** Searches a list that is known whole. @template T
 * @param {T[]} all @param {string} search @param {(entry: T) => unknown[]} wordsOf @returns {Found<T>} */
export function among(all, search, wordsOf) {
  const entries = all.filter((entry) => wordsOf(entry).join(" ").toLowerCase().includes(search.toLowerCase()));
  return { entries, isShort: all.length <= AT_A_GLANCE };
}

/** Loads a list that comes in pages, newest first. All that is shown is loaded anew, so that changes to older entries show too.
 * @template T @param {string} path @param {(page: any) => T[]} entriesOf @param {(entry: T) => string | number} idOf
 * @returns {(search: string, most: number) => Promise<Found<T>>} */
export const inPages = (path, entriesOf, idOf) => async (search, most) => {
  /** @type {T[]} */
  const entries = [];
  for (;;) {
    // One more than is shown tells whether there are more.
    const limit = Math.min(LARGEST_PAGE, most + 1 - entries.length);
    const query = new URLSearchParams({ search, limit: String(limit) });
    if (entries.length) query.set("before", String(idOf(entries[entries.length - 1])));
    const page = await api("GET", `${path}${path.includes("?") ? "&" : "?"}${query}`);
    const more = entriesOf(page);
    entries.push(...more);
    if (more.length < limit || entries.length > most) return { entries: entries.slice(0, most), hasMore: entries.length > most, total: search ? undefined : page.total };
  }
};

/** Loads the one entry of a paged list that a link leads to.
 * @template T @param {string} path @param {(page: any) => T[]} entriesOf @param {(entry: T) => string | number} idOf @param {string} id
 * @returns {() => Promise<Found<T>>} */
export const onlyOne = (path, entriesOf, idOf, id) => async () => {
  const page = await api("GET", `${path}?limit=1&before=${(Number.parseInt(id) || 0) + 1}`);
  return { entries: entriesOf(page).filter((entry) => String(idOf(entry)) === id), isShort: true };
};

/** @param {string} what @param {string} href */
export const linkToAll = (what, href) => h("p", {}, h("a", { href }, `Show all ${what}`));
