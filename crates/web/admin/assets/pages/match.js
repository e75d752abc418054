// Setting up a match in a session, and running it.

import { api, isAtLeast, keepFresh, latest } from "../api.js";
import { askFirst } from "../dialogs.js";
import { h, update } from "../dom.js";
import { dateAndTime, GAME_TYPES } from "../format.js";
import { field, form, input, select } from "../forms.js";
import { button, empty, tag } from "../widgets.js";
import { fetchMaps } from "./maps.js";

const MOST_MAPS = 9;
const STAGES = { planned: "Planned", warm_up: "Warming up", live: "Live" };

/** @param {string} colour */
const teamFields = (colour) => h("div", { class: "stack" },
  input(`${colour} team`, `${colour} name`, { required: true, maxlength: 24 }),
  field(`${colour} roster`, h("textarea", { name: `${colour} roster`, rows: 4, autocapitalize: "off", spellcheck: "false" }), "One signed-in player's name on each line. Leave it empty to let anybody play."));

/** @param {Record<string, string>} values */
function readMatch(values) {
  /** @param {string} name */
  const number = (name) => (values[name] ? Number(values[name]) : undefined);
  return {
    teams: ["Blue", "Red"].map((colour) => ({ name: values[`${colour} name`], roster: values[`${colour} roster`].split("\n") })),
    maps: Object.entries(values).filter(([name, map]) => name.startsWith("map ") && map).map(([, map]) => map),
    game_type: values.game_type,
    starts_at: values.starts_at ? Math.floor(Date.parse(values.starts_at) / 1000) : undefined,
    team_size: number("team_size"),
    minutes: number("minutes"),
    score_limit: number("score_limit"),
  };
}

/** @param {GameMap[]} library @param {(match: object) => Promise<unknown>} send */
function matchForm(library, send) {
  const names = Object.fromEntries(library.filter((map) => map.spawns).map((map) => [map.name, map.name]));
  const maps = h("div", { class: "stack" }, select("Map 1", "map 1", names, Object.keys(names).find((name) => /^ctf/i.test(name)) ?? ""));
  const more = button("Add a map", () => {
    const place = maps.children.length + 1;
    maps.append(select(`Map ${place}`, `map ${place}`, { "": "None", ...names }, ""));
    more.hidden = place === MOST_MAPS;
    maps.lastElementChild?.querySelector("select")?.focus();
  }, { class: "small" });
  return h("div", { class: "card narrow" }, h("h2", {}, "Set up a match"), form([
    h("div", { class: "pair" }, teamFields("Blue"), teamFields("Red")),
    select("Game type", "game_type", { ctf: GAME_TYPES.ctf, tdm: GAME_TYPES.tdm }, "ctf"),
    maps,
    h("div", { class: "row" }, more),
    input("Start time", "starts_at", { type: "datetime-local" }, "In your own time zone. The warm-up begins 15 minutes before it, or at once without one."),
    input("Players on each team", "team_size", { type: "number", min: 1, max: 16 }, "Without it, a team waits for its whole roster, or else for one player."),
    h("div", { class: "pair" },
      input("Minutes on each map", "minutes", { type: "number", min: 0, max: 65535, placeholder: "As usual" }),
      input("Captures or points to win", "score_limit", { type: "number", min: 0, max: 65535, placeholder: "As usual" })),
  ], "Set up the match", (values) => send(readMatch(values))));
}

/** @param {SessionMatch} match @param {Child} controls */
function matchCard({ teams: [blue, red], maps, game_type, stage, starts_at, map_number, maps_won, waiting_for, absent, unready }, controls) {
  /** @param {SessionMatch["teams"][0]} team @param {string} colour */
  const roster = (team, colour) => [h("dt", {}, h("span", { class: colour }, team.name)), h("dd", {}, team.roster.join(", ") || "Anybody may play")];
  return h("div", { class: "card narrow" },
    h("h2", {}, `${blue.name} against ${red.name}`),
    h("div", { class: "tags" }, tag(STAGES[stage], stage === "live" ? "good" : "warn"), tag(GAME_TYPES[game_type]), tag(`Map ${map_number} of ${maps.length}`)),
    h("p", { role: "status" }, waiting_for && `Waiting for ${waiting_for}.`),
    h("dl", { class: "pairs" },
      roster(blue, "blue"), roster(red, "red"),
      Object.entries({ "Not here": absent, "Not ready": unready }).map(([what, names]) => names.length > 0 && [h("dt", {}, what), h("dd", {}, names.join(", "))]),
      h("dt", {}, "Maps"), h("dd", {}, maps.join(", ")),
      map_number > 1 ? [h("dt", {}, "Maps won"), h("dd", {}, maps_won.join(" : "))] : [h("dt", {}, "Start time"), h("dd", {}, dateAndTime(starts_at))]),
    h("div", { class: "row" }, controls));
}

/** @param {SessionVisit} visit */
export async function match({ me, signal, url }) {
  const mayRun = isAtLeast(me, "moderator");
  /** @param {string} method @param {string} path @param {object} [body] */
  const order = (method, path, body) => api(method, `${url}/match${path}`, body).then(refresh);
  /** @param {SessionMatch} planned */
  const controls = ({ stage }) => [
    stage === "warm_up" && button("Start now", () => order("POST", "/start"), { class: "primary" }),
    stage === "live" && button("Restart the map", () => askFirst("Restart the map?", "It will not count, and the teams warm up for it again.", "Restart", () => order("POST", "/restart"))),
    button("Cancel the match", () => askFirst("Cancel the match?", "Maps that are over still count. The session goes back to everyday play.", "Cancel it", () => order("DELETE", "")), { class: "danger" }),
  ];
  const blank = mayRun ? matchForm(await fetchMaps(), (planned) => order("POST", "", planned)) : empty("No match is set up", "A moderator can set one up.");
  const shown = h("div", { class: "stack" });
  /** @type {() => Promise<void>} */
  const refresh = latest(() => api("GET", `${url}/match`), ({ match: planned }) => {
    blank.hidden = Boolean(planned);
    update(shown, planned && matchCard(planned, mayRun && controls(planned)));
  });
  await keepFresh(signal, refresh);
  return [shown, blank];
}
