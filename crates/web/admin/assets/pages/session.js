// One session: its heading, and the tabs under it.

import { api, isAtLeast, keepFresh } from "../api.js";
import { drawer, h } from "../dom.js";
import { GAME_TYPES } from "../format.js";
import { ask, button, heading, tag } from "../widgets.js";
import { terminal } from "./console.js";
import { live } from "./live.js";
import { rotation } from "./rotation.js";
import { settings } from "./settings.js";
import { variables } from "./variables.js";

/** @type {Record<string, {label: string, role: Role, draw: (visit: SessionVisit) => Child | Promise<Child>}>} */
const TABS = {
  "": { label: "Live", role: "viewer", draw: live },
  rotation: { label: "Rotation", role: "viewer", draw: rotation },
  variables: { label: "Variables", role: "viewer", draw: variables },
  console: { label: "Console", role: "owner", draw: terminal },
  settings: { label: "Settings", role: "owner", draw: settings },
};

/** @param {Session} session */
export const sessionTags = (session) =>
  h("div", { class: "tags" },
    session.running
      ? tag(`${session.players} of ${session.max_players} playing`, session.players ? "good" : "")
      : tag(session.problem ? "Could not start" : "Stopped", "warn"),
    tag(GAME_TYPES[session.game_type]),
    session.map && tag(session.map),
    session.node && tag(`On ${session.node}`),
    tag(`Port ${session.port}`),
    session.has_password && tag("Password"),
    session.script && tag("Script"));

/** @param {SessionVisit} visit */
function controls({ session, url, reload }) {
  /** @param {string} verb */
  const order = (verb) => api("POST", `${url}/${verb}`).then(reload);
  /** @param {string} label @param {string} verb */
  const confirmed = (label, verb) =>
    button(label, () => ask(`${label} ${session.title}?`, h("p", {}, "Everybody who is playing will be disconnected."), label, () => order(verb)));
  return session.running
    ? [confirmed("Restart", "restart"), confirmed("Stop", "stop")]
    : button("Start", () => order("restart"), { class: "primary" });
}

/** @param {Visit} outer */
export async function session(outer) {
  const [id = "", current = ""] = outer.path;
  const url = `/sessions/${encodeURIComponent(id)}`;
  const reload = () => void dispatchEvent(new HashChangeEvent("hashchange"));
  /** @type {SessionVisit} */
  const visit = { ...outer, url, reload, session: await api("GET", url) };
  const { title, script, problem, running } = visit.session;

  const tags = h("div");
  const showTags = drawer(tags, sessionTags);
  await keepFresh(outer.signal, async () => {
    /** @type {{sessions: Session[]}} */
    const { sessions } = await api("GET", "/sessions");
    const now = sessions.find((other) => other.id === visit.session.id);
    if (now?.running === running) showTags(now);
    else reload();
  });

  const tabs = Object.entries(TABS).filter(([, { role }]) => isAtLeast(outer.me, role));
  const [chosen, tab] = tabs.find(([name]) => name === current) ?? tabs[0];
  return [
    heading(title, tags, isAtLeast(outer.me, "owner") && controls(visit)),
    problem && h("p", { class: "notice bad" }, `It could not start: ${problem}.`),
    script && chosen && h("p", { class: "notice" }, `Changes here are temporary. This session comes from ${script}, and goes back to that when it restarts.`),
    h("nav", { class: "tabs", "aria-label": "Session" }, tabs.map(([name, { label }]) =>
      h("a", { href: `#${url}/${name}`, "aria-current": name === chosen && "page", "data-key": `tab-${name}` }, label))),
    await tab.draw(visit),
  ];
}
