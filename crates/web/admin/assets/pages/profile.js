// One's own account: the password, and API tokens.

import { api, isAtLeast } from "../api.js";
import { ask, reveal } from "../dialogs.js";
import { h } from "../dom.js";
import { dateAndTime, ROLES } from "../format.js";
import { input, select } from "../forms.js";
import { among, list } from "../lists.js";
import { records } from "../tables.js";
import { button, empty, heading, rowButton, toast } from "../widgets.js";
import { newPassword } from "./entrance.js";

function changePassword() {
  const current = input("Current password", "current", { type: "password", required: true, autocomplete: "current-password" });
  ask("Change your password", [current, newPassword("New password", "new")], "Change", async (values) => {
    await api("PUT", "/me/password", values);
    toast("Changed. Your other browsers are signed out.");
    location.hash = "#/";
  });
}

/** @param {Visit} visit */
export async function profile({ me, signal }) {
  /** @param {string} search */
  const load = async (search) => among(/** @type {Token[]} */ ((await api("GET", "/tokens")).tokens), search, (it) => [it.label, it.account, it.role]);
  const tokens = await list(signal, "Search tokens", load, {
    draw: ({ entries }, refresh) => records("API tokens", entries, (it) => it.id, {
      Label: (it) => it.label,
      Account: (it) => it.account,
      Role: (it) => ROLES[it.role],
      Created: (it) => dateAndTime(it.created_at),
      "Last used": (it) => (it.last_used_at ? dateAndTime(it.last_used_at) : "Never"),
      Actions: (it) => rowButton("Revoke", () => api("DELETE", `/tokens/${it.id}`).then(refresh), { class: "small danger", "aria-label": `Revoke ${it.label}` }),
    }),
    whenEmpty: () => empty("No tokens", "A token lets a script use the API, or Prometheus read the metrics.", h("a", { href: "admin/api/openapi.json" }, "The API's description")),
  });
  const roles = Object.fromEntries(Object.entries(ROLES).filter(([role]) => isAtLeast(me, /** @type {Role} */ (role))));
  const create = () => ask("New token", [input("Label", "label", { required: true, maxlength: 64 }), select("Role", "role", roles, "viewer")], "Create", async (values) => {
    const { token } = await api("POST", "/tokens", values);
    reveal("Your token", "Copy it now: it is not shown again. Send it as a bearer token.", token);
    await tokens.refresh();
  });
  const signOut = () => api("POST", "/sign-out").then(() => location.assign("admin"));
  return [
    heading(me.name, ROLES[me.role], button("Change password", changePassword), button("Sign out", signOut)),
    h("div", { class: "row between" }, h("h2", {}, "API tokens"), button("New token", create)),
    tokens.element,
  ];
}
