// The settings that a session is created with, and the tab that changes them.

import { api } from "../api.js";
import { h } from "../dom.js";
import { GAME_TYPES } from "../format.js";
import { ask, button, form, input, select, toast } from "../widgets.js";

const SKILLS = { easy: "Easy", normal: "Normal", hard: "Hard" };

/** @param {Session} [session] Left out for a new one. */
export const settingsFields = (session) => [
  input("Name", "name", { required: true, maxlength: 255, value: session?.name }, "Shown in the Game Browser. ^1 to ^9 change the colour."),
  h("div", { class: "pair" },
    select("Game type", "game_type", GAME_TYPES, session?.game_type ?? "dm"),
    input("Port", "port", { type: "number", min: 0, max: 65535, value: session?.port, placeholder: "The next free" }, session && "A change restarts the session.")),
  h("div", { class: "pair" },
    input("Slots", "max_players", { type: "number", required: true, min: 1, max: 32, value: session?.max_players ?? 16 }),
    input("Password", "password", { placeholder: session?.has_password ? "Unchanged" : "None" })),
  session?.has_password && input("Remove the password", "open", { type: "checkbox" }),
  h("div", { class: "pair" },
    input("Fill with bots up to", "bots", { type: "number", required: true, min: 0, max: 32, value: session?.bots ?? 4 }, "They leave as people join."),
    select("Bots' skill", "bot_skill", SKILLS, session?.bot_skill ?? "normal")),
  session && input("Players may vote on", "votable", { value: session.votable.join(" ") }, "Commands and variables, such as: changemap kick sv_gameType"),
  input("Record a demo of each match", "record", { type: "checkbox", checked: session?.record ?? true }),
];

/** @param {Record<string, string>} values @returns {Record<string, unknown>} */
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

/** @param {SessionVisit} visit */
export function settings({ session, url, reload }) {
  /** @param {Record<string, string>} values */
  const save = async (values) => {
    const before = new Map(Object.entries(session));
    const changes = Object.entries(readSettings(values)).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before.get(key)));
    const was = changes.filter(([key]) => before.has(key)).map(([key]) => [key, before.get(key)]);
    await api("PATCH", url, { ...Object.fromEntries(changes), was: Object.fromEntries(was) });
    toast("Saved.");
    reload();
  };
  const remove = () => ask(`Delete ${session.title}?`, h("p", {}, "Its players are disconnected and its settings are lost. Its matches stay in the history."), "Delete", async () => {
    await api("DELETE", url);
    location.hash = "#/";
  });
  return h("section", { class: "card narrow" },
    form(settingsFields(session), "Save", save, !session.script && button("Delete session…", remove, { class: "danger" })));
}
