import { api, keepFresh, Refusal } from "../api.js";
import { drawer, h } from "../dom.js";
import { BAN_LENGTHS, dateAndTime } from "../format.js";
import { ask, button, dialog, empty, heading, input, records, rowButton, select, toast } from "../widgets.js";

const MOST_SHOWN = 200;

export const banFields = () => [select("For how long", "seconds", BAN_LENGTHS, "86400"), input("Reason", "reason", { maxlength: 500 }, "The player is told it.")];

/** A dialog about one player. `act` sends an action, closes the dialog, and says what was `done`.
 * @param {string} url @param {{id: number, name: string}} player
 * @param {(act: (done: string, action: object) => Promise<void>, close: () => void) => Child} content */
export function playerDialog(url, player, content) {
  dialog(player.name, (close) => content(async (done, action) => {
    await api("POST", `${url}/players/${player.id}`, action);
    close();
    toast(`${done} ${player.name}.`);
  }, close));
}

/** A box for a kick's reason, and the button that sends it. @param {(reason: string) => Promise<void>} kick */
export function kickControls(kick) {
  const reason = h("input", { "aria-label": "Why they are kicked", placeholder: "Why, if you kick them", maxlength: 500, autocomplete: "off" });
  return h("div", { class: "inline" }, reason, button("Kick", () => kick(reason.value), { class: "danger" }));
}

/** @param {Record<string, string>} values */
export const readBan = ({ seconds, reason }) => ({ seconds: Number(seconds) || undefined, reason });

/** @param {Visit} visit */
export async function bans({ signal }) {
  const list = h("div", { class: "stack" });
  const search = h("input", { type: "search", "aria-label": "Search", placeholder: "Search addresses, names and reasons", oninput: () => refresh() });

  /** @param {Ban} ban */
  const row = (ban) => [
    h("code", {}, ban.subject), ban.name, ban.reason,
    `${ban.banned_by}, ${dateAndTime(ban.created_at)}`,
    ban.expires_at ? dateAndTime(ban.expires_at) : "Never",
    rowButton("Lift", () => api("DELETE", `/bans/${ban.id}`).then(refresh), { "aria-label": `Lift the ban on ${ban.subject}`, "data-key": ban.id }),
  ];
  const show = drawer(list, (/** @type {{bans: Ban[], total: number, next: string | null}} */ { bans: found, total, next }) => {
    search.hidden = !total;
    if (!total) return empty("Nobody is banned", "Ban a player from a session's scoreboard, or add an address here.");
    if (!found.length) return empty("No such ban", "Nothing matches the search.");
    return [
      records(["Banned", "Player", "Reason", "By", "Ends", "Actions"], found.map(row)),
      next && h("p", { class: "fine" }, `These are the newest ${MOST_SHOWN}, and ${total} hold in all. Search to find the others.`),
    ];
  });
  async function refresh() {
    const wanted = search.value;
    const page = await api("GET", `/bans?limit=${MOST_SHOWN}&search=${encodeURIComponent(wanted)}`);
    if (wanted === search.value) show(page);
  }
  /** @param {{subject: string, confirm?: boolean}} ban @returns {Promise<void>} */
  const send = (ban) => api("POST", "/bans", ban).then(refresh, (error) => {
    if (!(error instanceof Refusal && error.code === "huge_range")) throw error;
    const effect = h("p", {}, "This is a huge range. It shuts out many people who have done nothing.");
    ask(`Ban all of ${ban.subject}?`, effect, "Ban them all", () => send({ ...ban, confirm: true }));
  });
  const add = () => {
    const subject = input("Address, range or MAC", "subject", { required: true }, "Such as 203.0.113.7, 203.0.113.0/24 or 02-00-5e-10-00-01.");
    ask("Add a ban", [subject, banFields()], "Ban", (values) => send({ subject: values.subject, ...readBan(values) }));
  };
  await keepFresh(signal, refresh);
  return [heading("Bans", "They hold in every session.", button("Add a ban", add, { class: "primary" })), search, list];
}
