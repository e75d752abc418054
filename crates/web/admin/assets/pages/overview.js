import { api, isAtLeast, keepFresh } from "../api.js";
import { tile } from "../chart.js";
import { drawer, fill, h } from "../dom.js";
import { picture, rate } from "../format.js";
import { ask, button, empty, heading } from "../widgets.js";
import { sessionTags } from "./session.js";
import { readSettings, settingsFields } from "./settings.js";

function create() {
  ask("New session", settingsFields(), "Create", async (values) => {
    /** @type {Session} */
    const session = await api("POST", "/sessions", readSettings(values));
    location.hash = `#/sessions/${session.id}`;
  });
}

/** @param {Session} session */
const card = (session) =>
  h("a", { class: "card", href: `#/sessions/${session.id}`, "data-key": session.id },
    h("img", { class: "thumb", src: picture(session.map ?? session.rotation[0] ?? ""), alt: "" }),
    h("h3", {}, session.title),
    sessionTags(session));

/** @param {Sample[]} samples */
const charts = (samples) => [
  tile("Sessions running", samples.map((sample) => sample.sessions), String),
  tile("People playing", samples.map((sample) => sample.players), String),
  tile("Tick time, of 33 ms", samples.map((sample) => sample.tick_ms), (ms) => `${ms.toFixed(2)} ms`),
  tile("Traffic", samples.map((sample) => sample.bytes_in_per_second + sample.bytes_out_per_second), rate),
];

/** @param {Visit} visit */
export async function overview({ me, signal }) {
  const [warnings, tiles, sessions] = ["stack", "cards tiles", "cards"].map((look) => h("div", { class: look }));
  const version = h("span");
  const showWarnings = drawer(warnings, (/** @type {string[]} */ all) => all.map((text) => h("p", { class: "notice" }, text)));
  const showSessions = drawer(sessions, (/** @type {Session[]} */ all) =>
    all.length ? all.map(card) : empty("No sessions", "A session is one game on one port. An owner can create one."));

  await keepFresh(signal, async () => {
    /** @type {Overview} */
    const state = await api("GET", "/overview");
    fill(version, `rejoin ${state.version}. The charts cover up to ten minutes${state.node ? ` of the node ${state.node}` : ""}.`);
    fill(tiles, charts(state.samples));
    showWarnings(state.warnings);
    showSessions(state.sessions);
  });
  const action = isAtLeast(me, "owner") && button("New session", create, { class: "primary" });
  return [heading("Overview", version, action), warnings, tiles, h("h2", {}, "Sessions"), sessions];
}
