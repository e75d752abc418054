import { api, keepFresh } from "../api.js";
import { drawer, h } from "../dom.js";
import { BAN_LENGTHS, dateAndTime } from "../format.js";
import { ask, button, empty, heading, input, records, select } from "../widgets.js";

const MOST_SHOWN = 200;

export const banFields = () => [select("For how long", "seconds", BAN_LENGTHS, "86400"), input("Reason", "reason", { maxlength: 500 })];

/** @param {Record<string, string>} values */
export const readBan = ({ seconds, reason }) => ({ seconds: Number(seconds) || undefined, reason });

/** @param {Visit} visit */
export async function bans({ signal }) {
  const list = h("div", { class: "stack" });
  const search = h("input", { type: "search", "aria-label": "Search", placeholder: "Search addresses, names and reasons", oninput: () => filter() });
  /** @type {Ban[]} */
  let all = [];

  /** @param {Ban} ban */
  const row = (ban) => [
    h("code", {}, ban.subject), ban.name, ban.reason,
    `${ban.banned_by}, ${dateAndTime(ban.created_at)}`,
    ban.expires_at ? dateAndTime(ban.expires_at) : "Never",
    button("Lift", () => api("DELETE", `/bans/${ban.id}`).then(refresh), { class: "small", "aria-label": `Lift the ban on ${ban.subject}`, "data-key": ban.id }),
  ];
  const show = drawer(list, (/** @type {[number, Ban[]]} */ [total, found]) => {
    if (!total) return empty("Nobody is banned", "Ban a player from a session's scoreboard, or add an address here.");
    if (!found.length) return empty("No such ban", "Nothing matches the search.");
    return [
      records(["Banned", "Player", "Reason", "By", "Ends", "Actions"], found.slice(0, MOST_SHOWN).map(row)),
      found.length > MOST_SHOWN && h("p", { class: "fine" }, `These are the newest ${MOST_SHOWN} of ${found.length}. Search to find the others.`),
    ];
  });
  function filter() {
    const wanted = search.value.trim().toLowerCase();
    search.hidden = !all.length;
    show([all.length, all.filter((ban) => `${ban.subject} ${ban.name} ${ban.reason}`.toLowerCase().includes(wanted))]);
  }
  async function refresh() {
    all = (await api("GET", "/bans")).bans;
    filter();
  }
  const add = () => {
    const subject = input("Address, range or MAC", "subject", { required: true }, "Such as 203.0.113.7, 203.0.113.0/24 or 02-00-5e-10-00-01.");
    ask("Add a ban", [subject, banFields()], "Ban", (values) => api("POST", "/bans", { subject: values.subject, ...readBan(values) }).then(refresh));
  };
  await keepFresh(signal, refresh);
  return [heading("Bans", "They hold in every session.", button("Add a ban", add, { class: "primary" })), search, list];
}
