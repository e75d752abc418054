// What an owner does with a lobby profile at its player's request.

import { api } from "../api.js";
import { ask, askFirst, reveal } from "../dialogs.js";
import { h } from "../dom.js";
import { dateAndTime } from "../format.js";
import { input } from "../forms.js";
import { list } from "../lists.js";
import { records } from "../tables.js";
import { button, empty, tag, toast } from "../widgets.js";

/** @param {FoundProfile} profile @param {() => Promise<void>} refresh */
function actions({ id, is_unpatched }, refresh) {
  const hint = "Tony Hawk's games take 10 characters. It must not be a password that is used elsewhere.";
  const setPassword = () => ask(`Game password of profile ${id}`, input("New game password", "password", { required: true, maxlength: 30 }, hint), "Save",
    (values) => api("PUT", `/profiles/${id}/game-password`, values).then(() => toast("Saved.")));
  const remove = () => askFirst(`Delete profile ${id}?`, "Its names, friends, scores and stored data go with it, for good.", "Delete",
    () => api("DELETE", `/profiles/${id}`).then(refresh));
  /** @param {string} label @param {string} name @param {string} effect */
  const choice = (label, name, effect) => input(label, name, { type: "checkbox" }, effect);
  const reset = () => ask(`Reset profile ${id}`, [
    !is_unpatched && choice("Password", "password", "It gets a random one, which you pass on to its player."),
    choice("Name", "name", "Others may then take the name, and the player can choose another."),
    choice("Ratings", "ratings", "It starts on the Babo Violent ladders as a newcomer."),
  ], "Reset", async (values) => {
    const { password } = await api("POST", `/profiles/${id}/reset`, Object.fromEntries(Object.keys(values).map((name) => [name, true])));
    if (password) reveal(`Password of profile ${id}`, "Send them this. They can change it on the public page, under Account.", password);
    else toast("Reset.");
    await refresh();
  });
  return [
    h("a", { class: "button small", href: `admin/api/profiles/${id}`, download: `profile-${id}.json` }, "Export"),
    is_unpatched && button("Game password", setPassword, { class: "small" }),
    button("Reset", reset, { class: "small" }),
    button("Delete", remove, { class: "small danger" }),
  ];
}

/** @param {Visit} visit */
export async function profiles({ signal }) {
  /** @param {string} search */
  const load = async (search) => ({ entries: /** @type {FoundProfile[]} */ ((await api("GET", `/profiles?search=${encodeURIComponent(search)}`)).profiles), isShort: false });
  const { element } = await list(signal, "Find a profile by name, number, login or e-mail", load, {
    draw: ({ entries }, refresh) => entries.length ? records("Profiles", entries, (it) => it.id, {
      Profile: (it) => it.id,
      Login: (it) => [it.login, " ", it.is_unpatched && tag("GameSpy")],
      Names: (it) => h("bdi", {}, it.names.join(", ")),
      Created: (it) => dateAndTime(it.created_at),
      Actions: (it) => actions(it, refresh),
    }) : empty("No profile found", "Type the whole of it. Nobody has checked that an e-mail address is its player's own."),
  });
  return element;
}
