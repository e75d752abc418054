// What an owner does with a lobby profile at its player's request.

import { api } from "../api.js";
import { drawer, h } from "../dom.js";
import { dateAndTime } from "../format.js";
import { ask, button, empty, input, records, tag, toast } from "../widgets.js";

/** @param {FoundProfile} profile @param {() => Promise<void>} refresh */
function actions({ id, is_unpatched }, refresh) {
  const password = input("New game password", "password", { required: true, maxlength: 30 }, "Tony Hawk's games take 10 characters. It must not be a password that is used elsewhere.");
  const setPassword = () => ask(`Game password of profile ${id}`, password, "Save",
    (values) => api("PUT", `/profiles/${id}/game-password`, values).then(() => toast("Saved")));
  const remove = () => ask(`Delete profile ${id}?`, h("p", {}, "Its names, friends, scores and stored data go with it, for good."), "Delete",
    () => api("DELETE", `/profiles/${id}`).then(refresh));
  return [
    h("a", { class: "button small", href: `admin/api/profiles/${id}`, download: `profile-${id}.json` }, "Export"),
    is_unpatched && button("Game password", setPassword, { class: "small" }),
    button("Delete", remove, { class: "small danger" }),
  ];
}

export async function profiles() {
  const list = h("div", { class: "stack" });
  const search = h("input", { type: "search", "aria-label": "Find a profile", placeholder: "A profile's number, login or e-mail address", oninput: () => refresh() });
  const show = drawer(list, (/** @type {FoundProfile[]} */ found) => found.length
    ? records(["Profile", "Login", "Names", "Created", "Actions"], found.map((it) => [
      String(it.id), h("span", {}, it.login, " ", it.is_unpatched && tag("GameSpy")), h("bdi", {}, it.names.join(", ")), dateAndTime(it.created_at), actions(it, refresh),
    ]))
    : empty("No profile found", "Type the whole of it. Nobody has checked that an e-mail address is its player's own."));
  async function refresh() {
    const wanted = search.value;
    const answer = await api("GET", `/profiles?search=${encodeURIComponent(wanted)}`);
    if (wanted === search.value) show(answer.profiles);
  }
  await refresh();
  return [search, list];
}
