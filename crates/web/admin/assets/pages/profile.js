// One's own account: the password, and API tokens.

import { api, isAtLeast } from "../api.js";
import { fill, h } from "../dom.js";
import { dateAndTime, ROLES } from "../format.js";
import { ask, button, empty, heading, input, records, reveal, rowButton, select, toast } from "../widgets.js";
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
export async function profile({ me }) {
  const list = h("div");
  /** @param {Token} token */
  const row = (token) => [
    token.label, token.account, ROLES[token.role], dateAndTime(token.created_at), token.last_used_at ? dateAndTime(token.last_used_at) : "Never",
    rowButton("Revoke", () => api("DELETE", `/tokens/${token.id}`).then(refresh), { class: "small danger", "aria-label": `Revoke ${token.label}` }),
  ];
  async function refresh() {
    /** @type {{tokens: Token[]}} */
    const { tokens } = await api("GET", "/tokens");
    fill(list, tokens.length
      ? records(["Label", "Account", "Role", "Created", "Last used", "Actions"], tokens.map(row))
      : empty("No tokens", "A token lets a script use the API, or Prometheus read the metrics.", h("a", { href: "admin/api/openapi.json" }, "The API's description")));
  }
  const roles = Object.fromEntries(Object.entries(ROLES).filter(([role]) => isAtLeast(me, /** @type {Role} */ (role))));
  const create = () => ask("New token", [input("Label", "label", { required: true, maxlength: 64 }), select("Role", "role", roles, "viewer")], "Create", async (values) => {
    const { token } = await api("POST", "/tokens", values);
    await refresh();
    reveal("Your token", "Copy it now: it is not shown again. Send it as a bearer token.", token);
  });
  const signOut = () => api("POST", "/sign-out").then(() => location.assign("admin"));
  await refresh();
  return [
    heading(me.name, ROLES[me.role], button("Change password", changePassword), button("Sign out", signOut)),
    h("div", { class: "row between" }, h("h2", {}, "API tokens"), button("New token", create)),
    list,
  ];
}
