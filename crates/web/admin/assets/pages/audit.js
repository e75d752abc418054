import { api, keepFresh } from "../api.js";
import { h } from "../dom.js";
import { dateAndTime } from "../format.js";
import { empty, heading, history, records } from "../widgets.js";

/** @param {AuditEntry} entry */
const row = ({ at, actor, action, detail, address }) => [
  h("span", { class: "number muted" }, dateAndTime(at)), h("span", { class: "name" }, actor), action, detail, address && h("code", { class: "number" }, address),
];

/** @param {Visit} visit */
export async function audit({ signal }) {
  const list = history(
    async (query) => /** @type {AuditEntry[]} */ ((await api("GET", `/audit${query}`)).entries),
    (entries) => entries.length ? records(["When", "Who", "Did", "Details", "Address"], entries.map(row)) : empty("Nothing yet", "Every change is noted here."));
  await keepFresh(signal, list.refresh);
  return [heading("Audit log", "Who did what. It holds no secrets, and its addresses expire."), list.element];
}
