import { api, connection } from "../api.js";
import { ask, askFirst, reveal } from "../dialogs.js";
import { h } from "../dom.js";
import { ROLES } from "../format.js";
import { input, select } from "../forms.js";
import { among, list } from "../lists.js";
import { records } from "../tables.js";
import { button, heading, tag } from "../widgets.js";

/** @param {Account} [account] */
const fields = (account) => [
  select("Role", "role", ROLES, account?.role ?? "moderator", "Viewers look on. Moderators also handle players, chat and bans. Owners do everything."),
  input("E-mail address", "email", { type: "email", maxlength: 254, value: account?.email }, "Optional. Single sign-on accepts it if the provider has verified it. rejoin sends no mail."),
  account && input("Plays as", "player", { maxlength: 31, value: account.player }, "Optional. The name that they own on the public page. Signed in under it, they have this role in the games."),
];

/** @param {string} value @param {string | null} before */
const ifChanged = (value, before) => (value === (before ?? "") ? undefined : value);

/** @param {Account} account */
const showLink = ({ name, link }) => reveal(`A link for ${name}`, "Send them this. It lets them choose a password or single sign-on, once, within a day.", new URL(`.${link}`, location.href).href);

/** @param {Account} account @param {boolean} isMine @param {() => Promise<void>} refresh */
function actions(account, isMine, refresh) {
  const url = `/accounts/${account.id}`;
  const startOver = () => connection.dispatchEvent(new Event("rights"));
  /** Only what was changed here is sent, since somebody else may have changed the rest. @param {Record<string, string>} values */
  const save = ({ role, email, player }) => {
    const send = () => api("PATCH", url, { role: ifChanged(role, account.role), email: ifChanged(email, account.email), player: ifChanged(player, account.player) });
    if (!isMine || role === account.role) return send().then(refresh);
    const effect = `You become a ${role} at once, and can no longer manage accounts, sessions or maps. Only another owner can undo that.`;
    return askFirst("Step down as owner?", effect, "Step down", () => send().then(startOver));
  };
  const remove = () => isMine
    ? askFirst("Delete your own account?", "You are signed out at once, and your tokens stop working. Only another owner can let you in again.", "Delete", () => api("DELETE", url).then(startOver))
    : askFirst(`Delete ${account.name}?`, "Their sign-ins and tokens stop working at once.", "Delete", () => api("DELETE", url).then(refresh));
  /** @param {string} label @param {() => unknown} act @param {string} [look] */
  const action = (label, act, look = "") => button(label, act, { class: `small ${look}`, "aria-label": `${label}: ${account.name}` });
  return [
    action("Edit", () => ask(account.name, fields(account), "Save", save)),
    action("Password link", () => api("POST", `${url}/link`).then(showLink)),
    action("Delete", remove, "danger"),
  ];
}

/** @param {Visit} visit */
export async function accounts({ me, signal }) {
  /** @param {string} search */
  const load = async (search) => among(/** @type {Account[]} */ ((await api("GET", "/accounts")).accounts), search, (it) => [it.name, it.role, it.email, it.player]);
  const all = await list(signal, "Search accounts", load, {
    draw: ({ entries }, refresh) => records("Accounts", entries, (it) => it.id, {
      Name: (it) => [h("span", { class: "name" }, it.name), " ", it.name === me.name && tag("You"), !it.has_password && tag("No password")],
      Role: (it) => ROLES[it.role],
      "E-mail": (it) => it.email,
      "Plays as": (it) => it.player,
      Actions: (it) => actions(it, it.name === me.name, refresh),
    }),
  });
  const invite = () => ask("Invite somebody", [input("Name", "name", { required: true, maxlength: 64 }), fields()], "Create account", async (values) => {
    showLink(await api("POST", "/accounts", values));
    await all.refresh();
  });
  return [heading("Accounts", "Who may use this page.", button("Invite somebody", invite, { class: "primary" })), all.element];
}
