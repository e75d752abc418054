// Bans of addresses, which hold in every game, and of the lobby's profiles.

import { api, Refusal } from "../api.js";
import { agrees, ask } from "../dialogs.js";
import { h } from "../dom.js";
import { dateAndTime, ending } from "../format.js";
import { input } from "../forms.js";
import { inPages, linkToAll, list, onlyOne } from "../lists.js";
import { readTerms, termFields } from "../sanctions.js";
import { records } from "../tables.js";
import { address, button, empty, heading, rowButton, tabs } from "../widgets.js";

const ended = () => empty("That ban no longer holds", "It has ended, was lifted, or was replaced by a longer one.");

/** @param {AbortSignal} signal @param {string} only A ban's id, or empty for all. */
async function bannedAddresses(signal, only) {
  const all = inPages("/bans", (page) => /** @type {Ban[]} */ (page.bans), (it) => it.id);
  /** @type {typeof all} */
  const one = async () => ({ entries: (await all(only, 1)).entries.filter((it) => it.id === only), isShort: true });
  const bans = await list(signal, "Search addresses, names and reasons", only ? one : all, {
    draw: ({ entries }, refresh) => records("Bans", entries, (it) => it.id, {
      Banned: (it) => address(it.subject),
      Player: (it) => it.name,
      Reason: (it) => h("span", { class: "verbatim" }, it.reason),
      By: (it) => `${it.banned_by}, ${dateAndTime(it.created_at)}`,
      Ends: (it) => ending(it.expires_at),
      Actions: (it) => rowButton("Lift", () => api("DELETE", `/bans/${it.id}`).then(refresh), { "aria-label": `Lift the ban on ${it.subject}` }),
    }),
    whenEmpty: only ? ended : () => empty("Nobody is banned", "Ban a player from a session's scoreboard or chat, or add an address here."),
  });
  /** @param {{subject: string, confirm?: boolean}} ban @returns {Promise<void>} */
  const send = (ban) => api("POST", "/bans", ban).then(bans.refresh, async (error) => {
    if (!(error instanceof Refusal && error.code === "huge_range")) throw error;
    const effect = "This is a huge range. It shuts out many people who have done nothing.";
    if (!(await agrees(`Ban all of ${ban.subject}?`, effect, "Ban them all"))) throw new Refusal(error.status, "Nobody was banned.");
    await send({ ...ban, confirm: true });
  });
  const add = () => {
    const subject = input("Address, range or MAC", "subject", { required: true, maxlength: 64 }, "Such as 203.0.113.7, 203.0.113.0/24 or 02:00:5e:10:00:01.");
    ask("Add a ban", [subject, termFields()], "Ban", (values) => send({ subject: values.subject, ...readTerms(values) }));
  };
  return { element: bans.element, add: button("Add a ban", add, { class: "primary" }) };
}

/** @param {AbortSignal} signal @param {string} only A profile's number, or empty for all. */
export async function bannedProfiles(signal, only = "") {
  /** @param {{bans: ProfileBan[]}} page */
  const bansOf = (page) => page.bans;
  /** @param {ProfileBan} ban */
  const idOf = (ban) => ban.profile_id;
  const load = only ? onlyOne("/profile-bans", bansOf, idOf, only) : inPages("/profile-bans", bansOf, idOf);
  const bans = await list(signal, "Search names, logins and reasons", load, {
    draw: ({ entries }, refresh) => records("Banned profiles", entries, idOf, {
      Profile: idOf,
      Player: (it) => h("bdi", {}, it.names.join(", ")),
      Login: (it) => it.login,
      Reason: (it) => h("span", { class: "verbatim" }, it.reason),
      Ends: (it) => ending(it.expires_at),
      Actions: (it) => rowButton("Lift", () => api("DELETE", `/profile-bans/${it.profile_id}`).then(refresh), { "aria-label": `Lift the ban on profile ${it.profile_id}` }),
    }),
    whenEmpty: only ? ended : () => empty("No profile is banned", "A profile's ban holds in every title of the lobby."),
  });
  const add = () => ask("Ban a profile", [input("Profile number", "profile", { type: "number", min: 1, max: 2 ** 32 - 1, required: true }), termFields()], "Ban",
    (values) => api("POST", "/profile-bans", { profile_id: Number(values.profile), ...readTerms(values) }).then(bans.refresh));
  return { element: bans.element, add: button("Ban a profile", add, { class: "primary" }) };
}

/** @param {Visit} visit */
export async function bans({ signal, path }) {
  const [current, only = ""] = path[0] === "profiles" ? path : ["", path[0]];
  const { element, add } = await (current ? bannedProfiles : bannedAddresses)(signal, only);
  return [
    heading("Bans", current ? "They hold in every title of the lobby." : "They hold in every session, and for the lobby's guests.", !only && add),
    tabs("Bans", "#/bans", [["", { label: "Addresses" }], ["profiles", { label: "Lobby profiles" }]], current),
    element,
    only && linkToAll("bans", `#/bans/${current}`),
  ];
}
