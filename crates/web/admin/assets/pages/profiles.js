// What an owner does with a lobby profile at its player's request.

import { api } from "../api.js";
import { ask, askFirst } from "../dialogs.js";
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
  return [
    h("a", { class: "button small", href: `admin/api/profiles/${id}`, download: `profile-${id}.json` }, "Export"),
    is_unpatched && button("Game password", setPassword, { class: "small" }),
    button("Delete", remove, { class: "small danger" }),
  ];
}

/** @param {Visit} visit */
export async function profiles({ signal }) {
  /** @param {string} search */
  const load = async (search) => ({ entries: /** @type {FoundProfile[]} */ ((await api("GET", `/profiles?search=${encodeURIComponent(search)}`)).profiles), isShort: false });
  const { element } = await list(signal, "Find a profile by number, login or e-mail", load, {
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
