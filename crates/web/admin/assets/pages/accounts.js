import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { ROLES } from "../format.js";
import { ask, button, heading, input, records, reveal, select, tag } from "../widgets.js";

/** @param {Account} [account] */
const fields = (account) => [
  select("Role", "role", ROLES, account?.role ?? "moderator", "Viewers look on. Moderators also handle players, chat and bans. Owners do everything."),
  input("E-mail address", "email", { type: "email", value: account?.email }, "Optional. Single sign-on accepts it if the provider has verified it. rejoin sends no mail."),
];

/** @param {Account} account */
const showLink = ({ name, link }) => reveal(`A link for ${name}`, "Send them this. It lets them choose a password or single sign-on, once, within a day.", new URL(`.${link}`, location.href).href);

export async function accounts() {
  const list = h("div");

  /** @param {Account} account */
  function row(account) {
    const url = `/accounts/${account.id}`;
    /** Only what was changed here is sent, since somebody else may have changed the rest. @param {Record<string, string>} values */
    const save = ({ role, email }) =>
      api("PATCH", url, { role: role === account.role ? undefined : role, email: email === (account.email ?? "") ? undefined : email }).then(refresh);
    /** @param {string} label @param {() => unknown} act @param {string} [look] */
    const action = (label, act, look = "") => button(label, act, { class: `small ${look}`, "aria-label": `${label}: ${account.name}`, "data-key": label + account.id });
    return [h("span", { class: "name" }, account.name, " ", !account.has_password && tag("No password")), ROLES[account.role], account.email, [
      action("Edit", () => ask(account.name, fields(account), "Save", save)),
      action("Password link", () => api("POST", `${url}/link`).then(showLink)),
      action("Delete", () => ask(`Delete ${account.name}?`, h("p", {}, "Their sign-ins and tokens stop working at once."), "Delete", () => api("DELETE", url).then(refresh)), "danger"),
    ]];
  }
  async function refresh() {
    fill(list, records(["Name", "Role", "E-mail", "Actions"], (await api("GET", "/accounts")).accounts.map(row)));
  }
  const invite = () => ask("Invite somebody", [input("Name", "name", { required: true, maxlength: 64 }), fields()], "Create account", async (values) => {
    const account = await api("POST", "/accounts", values);
    await refresh();
    showLink(account);
  });
  await refresh();
  return [heading("Accounts", "Who may use this page.", button("Invite somebody", invite, { class: "primary" })), list];
}
