import { api, keepFresh, latest, Refusal } from "../api.js";
import { ask } from "../dialogs.js";
import { h, update } from "../dom.js";
import { count, dateAndTime, timeOfDay } from "../format.js";
import { select } from "../forms.js";
import { button, empty, heading, tabs, toast } from "../widgets.js";

/** @typedef {{at: number, error: string | null, applied: string[], needs_restart: string[], notes: string[]}} Reload */
/** @typedef {{folder: string, every_hours: number, keep: number, last_at: number | null}} Backups */
/** @typedef {{node: string | null, started_at: number, games_in_play: number, stops_by: number | null, troubles: string[],
 *   certificate_expires_at: number | null, backups: Backups | null, last_reload: Reload | null}} ServerState */

const WAITS = { 0: "Do not wait", 300: "Up to 5 minutes", 1800: "Up to 30 minutes", 7200: "Up to 2 hours" };

/** @param {string} title @param {Child[]} content */
const card = (title, ...content) => h("section", { class: "card", "data-key": title }, h("h2", {}, title), content);

/** @param {Record<string, Child>} facts */
const pairs = (facts) => h("dl", { class: "pairs" }, Object.entries(facts).map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));

/** @param {Reload} reload */
function outcome({ at, error, applied, needs_restart: waiting, notes }) {
  if (error) return h("p", { class: "notice bad", role: "alert" }, `The reload of ${dateAndTime(at)} changed nothing: ${error}`);
  return [
    h("p", { class: "notice good" }, `Reloaded on ${dateAndTime(at)}.${applied.length ? ` Applied: ${applied.join(", ")}.` : ""}`),
    waiting.length > 0 && h("p", { class: "notice" }, `These need a restart: ${waiting.join(", ")}.`),
    notes.map((note) => h("p", { class: "fine" }, note)),
  ];
}

/** @param {ServerState} state */
function backups({ node, backups: schedule }) {
  if (node) return h("p", {}, "Back up PostgreSQL with pg_dump, and copy each node's demos.");
  if (!schedule) return h("p", {}, "None are scheduled. Set ", h("code", {}, "backup-folder"), " in the configuration file, and reload it.");
  return pairs({
    "Last good one": schedule.last_at ? dateAndTime(schedule.last_at) : "None yet",
    Schedule: `Every ${count(schedule.every_hours)} h, keeping ${count(schedule.keep)}`,
    Folder: h("code", {}, schedule.folder),
  });
}

/** @param {Visit} visit */
export async function server({ signal, path }) {
  /** @type {ClusterNode[]} */
  const nodes = (await api("GET", "/nodes")).nodes;
  const chosen = nodes.find((node) => node.id === path[0]) ?? nodes[0];
  const which = chosen ? `?node=${chosen.id}` : "";
  const content = h("div", { class: "stack" });
  const watching = new AbortController();

  const reload = async () => {
    try {
      await api("POST", `/reload${which}`);
      toast("The configuration was reloaded.");
    } catch (error) {
      // A mistake in the file stays on the page, where there is time to read it.
      if (!(error instanceof Refusal && error.status === 409)) throw error;
    }
    await refresh();
  };
  /** @param {ServerState} state */
  const stop = ({ games_in_play: games }) => ask("Stop the server?", [
    h("p", {}, "Players are warned first. This page goes away too, so you can start the server again only on its machine."),
    select("Wait for matches to end", "wait", WAITS, games ? "1800" : "0"),
  ], "Stop the server", async ({ wait }) => {
    await api("POST", "/stop", { wait_seconds: Number(wait) });
    if (games && Number(wait)) return refresh();
    watching.abort();
    return update(content, empty("The server is stopping", "Reload this page once you have started it again."));
  });

  /** @param {ServerState} state */
  const show = (state) => {
    if (watching.signal.aborted) return;
    const { node, stops_by: stopsBy, certificate_expires_at: expiry } = state;
    update(content,
      stopsBy && h("p", { class: "notice" }, `The server stops when the matches end, and by ${timeOfDay(stopsBy)} at the latest.`),
      state.troubles.map((text) => h("p", { class: "notice bad" }, text)),
      card("State", pairs({
        "Running since": dateAndTime(state.started_at),
        "Matches in play": count(state.games_in_play),
        Certificate: expiry ? `Valid until ${dateAndTime(expiry)}` : "None",
      }),
      node ? h("p", {}, "To stop a node, drain it under ", h("a", { href: "#/nodes" }, "Nodes"), ".")
        : h("div", { class: "row" }, button("Stop the server…", () => stop(state), { class: "danger" }))),
      card("Configuration",
        h("p", {}, "A reload reads the configuration file, the scripts and the maps again. Nobody is disconnected."),
        state.last_reload && outcome(state.last_reload),
        h("div", { class: "row" }, button("Reload", reload, { class: "primary" }))),
      card("Backups", backups(state)));
  };
  /** @type {() => Promise<void>} */
  const refresh = latest(() => api("GET", `/server${which}`), show);
  await keepFresh(AbortSignal.any([signal, watching.signal]), refresh);
  return [
    heading("Server", chosen ? "Each node has its own configuration." : "Its health, configuration and backups."),
    chosen && tabs("Nodes", "#/server", nodes.map((node) => [node.id, { label: node.name }]), chosen.id),
    content,
  ];
}
