// One session: its heading, what is pending in it, and the tabs under them.

import { api, isAtLeast, keepFresh, latest, Refusal } from "../api.js";
import { askFirst } from "../dialogs.js";
import { h, update } from "../dom.js";
import { GAME_TYPES } from "../format.js";
import { button, heading, tabs, tag } from "../widgets.js";
import { terminal } from "./console.js";
import { live } from "./live.js";
import { match } from "./match.js";
import { rotation } from "./rotation.js";
import { settings } from "./settings.js";
import { variables } from "./variables.js";

/** @type {Record<string, {label: string, role: Role, draw: (visit: SessionVisit) => Child | Promise<Child>}>} */
const TABS = {
  "": { label: "Live", role: "viewer", draw: live },
  match: { label: "Match", role: "viewer", draw: match },
  rotation: { label: "Rotation", role: "viewer", draw: rotation },
  variables: { label: "Variables", role: "viewer", draw: variables },
  console: { label: "Console", role: "owner", draw: terminal },
  settings: { label: "Settings", role: "owner", draw: settings },
};

/** @param {Session} session */
export const sessionTags = (session) =>
  h("div", { class: "tags" },
    session.running
      ? tag(`${session.players} of ${session.max_players} players`, session.players ? "good" : "")
      : tag(session.problem ? "Could not start" : "Stopped", "warn"),
    session.bots > 0 && tag(`Bots fill to ${Math.min(session.bots, session.max_players)}`),
    tag(GAME_TYPES[session.game_type_in_play ?? session.game_type]),
    session.map && tag(session.map),
    session.node && tag(`On ${session.node}`),
    tag(`Port ${session.port}`),
    session.next_port && !session.script && tag(`Port ${session.next_port} after a restart`, "warn"),
    session.closed_teams.length > 0 && tag(session.closed_teams.length > 1 ? "Teams closed" : "One team closed", "warn"),
    session.has_password && tag("Password"),
    session.script && tag("Script"));

/** Says where the session is not as its settings would lead one to think. @param {SessionDetails} session */
function notices({ problem, running, script, port, next_port, closed_teams: closed, record, is_recording }) {
  const pending = [
    next_port && (script
      ? `The console has set sv_port to ${next_port}, but the session stays on port ${port}, since a restart reads ${script} again.`
      : `The console has set sv_port to ${next_port}. The session stays on port ${port} until it restarts.`),
    closed.length > 0 && `${closed.length > 1 ? "Both teams are closed, so everybody can only watch" : `The ${closed[0]} team is closed`}. To open ${closed.length > 1 ? "them" : "it"}, run approveall on the console.`,
    running && record !== is_recording && (record ? "Recording starts with the next match." : "Recording stops after this match."),
  ];
  return [problem && h("p", { class: "notice bad" }, `It could not start: ${problem}.`), pending.map((text) => text && h("p", { class: "notice" }, text))];
}

/** @param {SessionVisit} visit */
function controls({ session, url, refresh }) {
  /** @param {string} verb */
  const order = (verb) => api("POST", `${url}/${verb}`).then(refresh);
  /** @param {string} label @param {string} verb */
  const confirmed = (label, verb) =>
    button(label, () => askFirst(`${label} ${session.title}?`, "Everybody who is playing will be disconnected.", label, () => order(verb)));
  return session.running
    ? [confirmed("Restart", "restart"), confirmed("Stop", "stop")]
    : button("Start", () => order("restart"), { class: "primary" });
}

/** @param {Visit} outer */
export async function session(outer) {
  const [id = "", current = ""] = outer.path;
  const url = `/sessions/${encodeURIComponent(id)}`;
  /** @type {((session: SessionDetails) => void)[]} */
  const followers = [];
  /** @type {SessionVisit} */
  const visit = {
    ...outer,
    url,
    session: await api("GET", url),
    refresh: latest(() => api("GET", url), (now) => {
      visit.session = now;
      for (const show of followers) show(now);
    }),
    follow(show) {
      followers.push(show);
      show(visit.session);
    },
  };
  const [top, remarks] = [h("div"), h("div", { class: "stack", role: "status" })];
  visit.follow((now) => {
    update(top, heading(now.title, sessionTags(now), isAtLeast(outer.me, "owner") && controls(visit)));
    update(remarks, notices(now));
  });
  await keepFresh(outer.signal, () => visit.refresh().catch((error) => {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    update(remarks, h("p", { class: "notice bad" }, "This session has been deleted."));
  }));

  const allowed = Object.entries(TABS).filter(([, { role }]) => isAtLeast(outer.me, role));
  const [chosen, tab] = allowed.find(([name]) => name === current) ?? allowed[0];
  const { script } = visit.session;
  return [
    top,
    remarks,
    script && chosen && chosen !== "match" && h("p", { class: "notice" }, `Changes here are temporary. This session comes from ${script}, and goes back to that when it restarts.`),
    tabs("Session", `#${url}`, allowed, chosen),
    await tab.draw(visit),
  ];
}
