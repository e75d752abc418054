import { h } from "../dom.js";
import { dateAndTime } from "../format.js";
import { inPages, list } from "../lists.js";
import { records } from "../tables.js";
import { address, empty, heading } from "../widgets.js";

/** @type {[RegExp, string][]} */
const PLACES = [[/^#\/bans\//, "Show the ban"], [/^#\/sessions\//, "Show the session"], [/\/matches\//, "Show the match"], [/\/mutes$/, "Show the mutes"]];

/** Sets the entry's address in its place among the words, or else after them. @param {AuditEntry} entry */
function details({ detail, address: where }) {
  if (!where) return detail;
  const at = detail.indexOf(where);
  return at < 0 ? [detail, detail && " ", address(where)] : [detail.slice(0, at), address(where), detail.slice(at + where.length)];
}

/** @param {Visit} visit */
export async function audit({ signal }) {
  const load = inPages("/audit", (page) => /** @type {AuditEntry[]} */ (page.entries), (it) => it.id);
  const { element } = await list(signal, "Search people, actions and reasons", load, {
    draw: ({ entries }) => records("Audit log", entries, (it) => it.id, {
      When: (it) => h("span", { class: "number muted" }, dateAndTime(it.at)),
      Who: (it) => h("span", { class: "name" }, it.actor),
      Did: (it) => h("span", { class: "unbroken" }, it.action),
      Details: (it) => h("span", { class: "verbatim" }, details(it)),
      Actions: ({ link }) => link && h("a", { href: link }, PLACES.find(([place]) => place.test(link))?.[1] ?? "Show"),
    }),
    whenEmpty: () => empty("Nothing yet", "Every change is noted here."),
  });
  return [heading("Audit log", "Who did what. It holds no secrets, and its addresses expire."), element];
}
