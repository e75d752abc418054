import { api } from "../api.js";
import { ask, askFirst, reveal } from "../dialogs.js";
import { h } from "../dom.js";
import { dateAndTime } from "../format.js";
import { input, select } from "../forms.js";
import { among, list } from "../lists.js";
import { records } from "../tables.js";
import { address, button, empty, heading, tag, toast } from "../widgets.js";

/** @typedef {{at: number, event: string, error: string | null}} Delivery */
/** @typedef {{id: string, origin: string, format: "json" | "discord", events: string[], private_games: boolean, set_up_only: boolean, last_delivery: Delivery | null, secret?: string}} Webhook */

const FORMATS = { discord: "Discord", json: "Signed JSON" };
/** Those with a caution are off until they are chosen. @type {Record<string, {label: string, caution?: string}>} */
const EVENTS = {
  match_started: { label: "Match starts" },
  match_ended: { label: "Results" },
  game_full: { label: "Full games" },
  report: { label: "Reports", caution: "With the reporter's name and the recent chat. Choose it only for a channel of moderators." },
  trouble: { label: "Trouble", caution: "With the database, backups, the certificate or a session. It can name the server's files." },
};

/** @param {() => Promise<void>} refresh */
async function add(refresh) {
  const { default_site: site } = await api("GET", "/webhooks");
  const fields = [
    input("URL", "url", { type: "url", required: true, maxlength: 2000 }, "In Discord, copy it from the channel's settings, under Integrations. It is not shown again."),
    select("Format", "format", FORMATS, "discord"),
    Object.entries(EVENTS).map(([name, { label, caution }]) => input(label, name, { type: "checkbox", checked: !caution }, caution)),
    input("Set-up matches only", "set_up_only", { type: "checkbox" }, "No start or result of everyday play is sent."),
    input("Private games too", "private_games", { type: "checkbox" }, "Those that are unlisted, or have a password."),
    input("Address for links", "site", { type: "url", required: true, maxlength: 2000, value: site }, "Where your players find the public page."),
  ];
  ask("New webhook", fields, "Create", async (values) => {
    const events = Object.keys(EVENTS).filter((name) => values[name]);
    /** @type {Webhook} */
    const { secret } = await api("POST", "/webhooks", { url: values.url, format: values.format, events, private_games: Boolean(values.private_games), set_up_only: Boolean(values.set_up_only), site: values.site });
    if (secret) reveal("The webhook's secret", "The receiver checks signatures with this. It is not shown again.", secret);
    await refresh();
  });
}

/** @param {Delivery | null} delivery */
function outcome(delivery) {
  if (!delivery) return "None yet";
  const { at, error } = delivery;
  return [error ? tag("failed", "warn") : tag("delivered", "good"), " ", dateAndTime(at), error && h("p", { class: "fine" }, `Because ${error}.`)];
}

/** @param {Webhook} webhook @param {() => Promise<void>} refresh */
function actions({ id, origin }, refresh) {
  const test = async () => {
    /** @type {Delivery} */
    const { error } = await api("POST", `/webhooks/${id}/test`);
    toast(error ? `The test failed, because ${error}.` : "The test was delivered.", Boolean(error));
    await refresh();
  };
  const remove = () => askFirst("Delete this webhook?", `Nothing more goes to it at ${origin}, not even what is waiting.`, "Delete", () => api("DELETE", `/webhooks/${id}`).then(refresh));
  return [
    button("Send a test", test, { class: "small", "aria-label": `Send a test: ${origin}` }),
    button("Delete", remove, { class: "small danger", "aria-label": `Delete: ${origin}` }),
  ];
}

/** @param {Visit} visit */
export async function webhooks({ signal }) {
  /** @param {string} search */
  const load = async (search) => among(/** @type {Webhook[]} */ ((await api("GET", "/webhooks")).webhooks), search, (it) => [it.id, it.origin, it.format]);
  const all = await list(signal, "Search webhooks", load, {
    draw: ({ entries }, refresh) => records("Webhooks", entries, (it) => it.id, {
      Receiver: (it) => [address(it.origin), h("p", { class: "fine" }, `${FORMATS[it.format]}, ${it.id}`)],
      Events: (it) => h("span", { class: "tags" }, it.events.map((name) => tag(EVENTS[name].label)), it.set_up_only && tag("Set-up matches only"), it.private_games && tag("Private games too", "warn")),
      "Last delivery": (it) => outcome(it.last_delivery),
      Actions: (it) => actions(it, refresh),
    }),
    whenEmpty: () => empty("No webhooks", "A webhook posts results, reports and trouble to a Discord channel, or to a program of yours."),
  });
  return [heading("Webhooks", "Where the server tells what happens.", button("New webhook", () => add(all.refresh), { class: "primary" })), all.element];
}
