import { api, isAtLeast } from "../api.js";
import { tile } from "../chart.js";
import { ask } from "../dialogs.js";
import { h, update } from "../dom.js";
import { count, picture, rate } from "../format.js";
import { among, list } from "../lists.js";
import { button, empty, heading } from "../widgets.js";
import { sessionTags } from "./session.js";
import { readSettings, settingsFields } from "./settings.js";

function create() {
  ask("New session", settingsFields(true), "Create", async (values) => {
    /** @type {Session} */
    const session = await api("POST", "/sessions", readSettings(values));
    location.hash = `#/sessions/${session.id}`;
  });
}

/** @param {Session} session */
const card = (session) =>
  h("a", { class: "card", href: `#/sessions/${session.id}`, "data-key": session.id },
    h("img", { class: "thumb", src: picture(session.map ?? session.rotation[0] ?? "", { game: session.id }), alt: "" }),
    h("h3", {}, session.title),
    sessionTags(session));

/** @param {Sample[]} samples */
const charts = (samples) => [
  tile("Sessions running", samples.map((sample) => sample.sessions), count),
  tile("People playing", samples.map((sample) => sample.players), count),
  tile("Tick time, of\u00a033\u00a0ms", samples.map((sample) => sample.tick_ms), (ms) => `${count(ms, 2)} ms`),
  tile("Traffic", samples.map((sample) => sample.bytes_in_per_second + sample.bytes_out_per_second), rate),
];

/** @param {Visit} visit */
export async function overview({ me, signal }) {
  const [version, warnings, tiles] = [h("span"), h("div", { class: "stack" }), h("div", { class: "cards tiles" })];
  /** @param {string} search */
  const load = async (search) => {
    /** @type {Overview} */
    const state = await api("GET", "/overview");
    return { ...among(state.sessions, search, (it) => [it.title, it.id, it.map, it.port, it.node]), state };
  };
  const sessions = await list(signal, "Search sessions", load, {
    draw: ({ entries, state }) => {
      update(version, `rejoin ${state.version}. The charts cover up to ten minutes${state.node ? ` of the node ${state.node}` : ""}.`);
      update(warnings, state.warnings.map((text) => h("p", { class: "notice" }, text)),
        state.open_reports > 0 && h("p", { class: "notice" }, h("a", { href: "#/reports" }, `Open reports: ${count(state.open_reports)}`)));
      update(tiles, charts(state.samples));
      return entries.length ? h("div", { class: "cards" }, entries.map(card)) : empty("No session found", "A session is one game on one port. An owner can create one.");
    },
  });
  const action = isAtLeast(me, "owner") && button("New session", create, { class: "primary" });
  return [heading("Overview", version, action), warnings, tiles, h("h2", {}, "Sessions"), sessions.element];
}
