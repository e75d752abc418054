// The settings that a session is created with, and the tab that changes them.

import { api, Refusal } from "../api.js";
import { askFirst } from "../dialogs.js";
import { h } from "../dom.js";
import { GAME_TYPES } from "../format.js";
import { form, input, mirror, select } from "../forms.js";
import { button, toast } from "../widgets.js";

/** @typedef {import("../forms.js").Values} Values */

const SKILLS = { easy: "Easy", normal: "Normal", hard: "Hard" };

/** @param {boolean} isNew */
export const settingsFields = (isNew) => [
  input("Name", "name", { required: true, maxlength: 255 }, "Shown in the Game Browser. ^1 to ^9 change the colour."),
  h("div", { class: "pair" },
    select("Game type", "game_type", GAME_TYPES, "dm", isNew ? "" : "A change restarts the match."),
    input("Port", "port", { type: "number", min: 0, max: 65535, required: !isNew, placeholder: isNew && "The next free" }, isNew ? "" : "A change restarts the session.")),
  h("div", { class: "pair" },
    input("Slots", "max_players", { type: "number", required: true, min: 1, max: 32, value: 16 }),
    input("Password", "password", { placeholder: "None" })),
  !isNew && input("Remove the password", "open", { type: "checkbox" }),
  h("div", { class: "pair" },
    input("Fill with bots up to", "bots", { type: "number", required: true, min: 0, max: 32, value: 4 }, "They leave as people join."),
    select("Bots' skill", "bot_skill", SKILLS, "normal")),
  !isNew && input("Players may vote on", "votable", {}, "Commands and variables, such as: changemap kick sv_gameType"),
  input("Record a demo of each match", "record", { type: "checkbox", checked: true }),
];

/** @param {Values} values @returns {Record<string, unknown>} */
export const readSettings = (values) => ({
  name: values.name,
  game_type: values.game_type,
  port: values.port ? Number(values.port) : undefined,
  max_players: Number(values.max_players),
  password: values.open ? "" : values.password || undefined,
  bots: Number(values.bots),
  bot_skill: values.bot_skill,
  votable: values.votable?.split(/[\s,]+/).filter(Boolean),
  record: Boolean(values.record),
});

/** @param {Session} session @returns {Values} */
const asTyped = ({ name, game_type, port, max_players, bots, bot_skill, votable, record }) => ({
  name, game_type, bot_skill, port: String(port), max_players: String(max_players), bots: String(bots), votable: votable.join(" "), record: record ? "on" : "",
});

/** @param {SessionVisit} visit */
export function settings(visit) {
  const { url, refresh } = visit;
  const remove = () => askFirst(`Delete ${visit.session.title}?`, "Its players are disconnected and its settings are lost. Its matches stay in the history.", "Delete", async () => {
    await api("DELETE", url);
    location.hash = "#/";
  });
  const element = form(settingsFields(false), "Save", submit, !visit.session.script && button("Delete session…", remove, { class: "danger" }));
  const controls = [...element.querySelectorAll("input"), ...element.querySelectorAll("select")];
  const mirrors = controls.map((control) => Object.assign(mirror(control), { name: control.name }));
  const bases = () => Object.fromEntries(mirrors.map(({ name, base }) => [name, base]));
  /** @param {Values} values */
  const startFrom = (values) => mirrors.forEach((it) => { it.base = values[it.name] ?? ""; });

  /** Only what was edited is sent, with what it was before, since somebody else may be editing too. @param {Values} values */
  async function save(values) {
    const before = readSettings(bases());
    const changes = Object.entries(readSettings(values)).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]));
    const was = Object.fromEntries(changes.filter(([key]) => key in visit.session).map(([key]) => [key, before[key]]));
    try {
      await api("PATCH", url, { ...Object.fromEntries(changes), was });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "stale")) throw error;
      await refresh();
      startFrom(asTyped(visit.session));
      throw new Refusal(error.status, "somebody else has changed that meanwhile. Save again to replace their change with yours");
    }
    startFrom(values);
    toast("Saved.");
    await refresh();
  }
  /** @param {Values} values */
  function submit(values) {
    if (!visit.session.running || values.port === bases().port) return save(values);
    return askFirst("Move to another port?", "The session restarts, and everybody who is playing will be disconnected.", "Save and restart", () => save(values));
  }

  visit.follow((session) => {
    const typed = asTyped(session);
    for (const it of mirrors) it.show(typed[it.name] ?? "");
    element.password.placeholder = session.has_password ? "Unchanged" : "None";
    element.open.parentElement.hidden = !session.has_password;
  });
  return h("section", { class: "card narrow" }, element);
}
