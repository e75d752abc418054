// Players' reports, and those who have been in the games.

import { api } from "../api.js";
import { ask } from "../dialogs.js";
import { h } from "../dom.js";
import { dateAndTime, timeOfDay } from "../format.js";
import { input } from "../forms.js";
import { inPages, linkToAll, list } from "../lists.js";
import { readTerms, termFields } from "../sanctions.js";
import { records } from "../tables.js";
import { address, button, empty, heading, rowButton, tabs, tag, toast } from "../widgets.js";

/** @param {string} name @param {string} [text] */
const lookUp = (name, text = name) => h("a", { href: `#/reports/visitors/${encodeURIComponent(name)}` }, text);

/** @param {PlayerReport} report @param {() => Promise<void>} refresh */
const reportCard = ({ id, at, session, session_name, reporter, text, chat, closed_by }, refresh) =>
  h("article", { class: "card", "data-key": id },
    h("div", { class: "headline" },
      h("h2", { class: "verbatim" }, text),
      rowButton(closed_by ? "Reopen" : "Close", () => api("PATCH", `/reports/${id}`, { closed: !closed_by }).then(refresh), { "data-key": "verdict" })),
    h("p", { class: "fine" }, lookUp(reporter), " in ", h("a", { href: `#/sessions/${session}` }, session_name), `, ${dateAndTime(at)} `, closed_by ? tag(`Closed by ${closed_by}`) : tag("Open", "warn")),
    h("details", { open: !closed_by },
      h("summary", {}, chat.length ? "The chat before it" : "Nothing had been said before it"),
      chat.map((line) => h("p", { class: "fine" }, h("time", {}, timeOfDay(line.at)), " ", line.author ? lookUp(line.author, line.text) : line.text))));

/** @param {AbortSignal} signal */
const allReports = (signal) => list(signal, "Search reports", inPages("/reports", (page) => /** @type {PlayerReport[]} */ (page.reports), (it) => it.id), {
  draw: ({ entries }, refresh) => entries.map((report) => reportCard(report, refresh)),
  whenEmpty: () => empty("No reports", "A player calls a moderator by saying !report in a game."),
});

/** @param {GameVisit} visit */
function ban({ id, name, profile_id }) {
  const alsoProfile = profile_id !== null && input("Ban their profile too", "profile", { type: "checkbox", checked: true });
  ask(`Ban ${name}`, [termFields(), alsoProfile], "Ban", async (values) => {
    await api("POST", `/visits/${id}/ban`, readTerms(values));
    if (values.profile) await api("POST", "/profile-bans", { profile_id, ...readTerms(values) });
    toast(`Banned ${name}.`);
  });
}

/** @param {AbortSignal} signal @param {string} name What to look for until something is searched for. */
function visitors(signal, name) {
  const load = inPages("/visits", (page) => /** @type {GameVisit[]} */ (page.visits), (it) => it.id);
  return list(signal, "Search names, addresses and sessions", (search, most) => load(search || name, most), {
    draw: ({ entries }) => records("Visitors", entries, (it) => it.id, {
      Name: (it) => [h("span", { class: "name" }, it.name), " ", it.profile_id !== null && tag(`Profile ${it.profile_id}`)],
      Address: (it) => h("a", { href: `#/reports/visitors/${encodeURIComponent(it.address)}` }, address(it.address)),
      Session: (it) => it.session,
      When: (it) => dateAndTime(it.at),
      Actions: (it) => button("Ban", () => ban(it), { class: "small danger", "aria-label": `Ban ${it.name}` }),
    }),
    whenEmpty: () => empty("Nobody was found", "A visit is listed until its address expires."),
  });
}

/** @param {Visit} visit */
export async function reports({ signal, path: [tab = "", wanted = ""] }) {
  const current = tab === "visitors" ? tab : "";
  const { element } = await (current ? visitors(signal, decodeURIComponent(wanted)) : allReports(signal));
  return [
    heading("Reports", current ? "Everybody who has joined a game, under each name that they used." : "Choose a line of the chat to find its author, even if they have left."),
    tabs("Reports", "#/reports", [["", { label: "Reports" }], ["visitors", { label: "Visitors" }]], current),
    element,
    wanted && linkToAll("visitors", "#/reports/visitors"),
  ];
}
