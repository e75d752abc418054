// The pages for somebody who is not signed in.

import { api, Refusal } from "../api.js";
import { h } from "../dom.js";
import { form, input } from "../forms.js";
import { button } from "../widgets.js";

/** @type {Record<string, string>} */
const OIDC_FAILURES = {
  provider: "Single sign-on did not go through. The server's log says why.",
  account: "No account here is yours yet. Ask an owner for a link, and choose single sign-on there.",
  taken: "Another account here already signs in that way. Ask an owner to delete one of the two.",
};

/** @param {string} title @param {Child[]} content */
function entrance(title, ...content) {
  document.title = `${title} · rejoin`;
  return h("main", { class: "entrance", tabindex: -1 },
    h("a", { class: "brand", href: "./" }, h("img", { src: "assets/icon.svg", alt: "" }), "rejoin"),
    h("div", { class: "card" }, h("h1", {}, title), content));
}

/** Stands in place of any form whose password would cross the internet in clear. */
export function waysOut() {
  const port = location.port || "80";
  /** @param {string} text */
  const code = (text) => h("code", {}, text);
  return entrance("This connection is not private",
    h("p", { class: "muted" }, "Your password would cross the internet in clear, so it is not asked for. There are three ways in."),
    h("ol", { class: "steps" },
      h("li", {}, "Use HTTPS. Give the server a certificate with ", code("--acme-domain"), " or ", code("--tls-cert"), ", or name a proxy that has one with ", code("--trusted-proxy"), "."),
      h("li", {}, "Open an SSH tunnel with ", code(`ssh -L 8080:localhost:${port} ${location.hostname}`), ", and use this address with ", code("localhost:8080"), " as its host."),
      h("li", {}, "Take the risk, and start the server with ", code("--allow-plain-passwords"), ".")));
}

/** @param {string | undefined} failure @param {() => Promise<void>} proceed */
export async function signIn(failure, proceed) {
  /** @type {Ways} */
  const ways = await api("GET", "/sign-in");
  if (!ways.has_owner) {
    return entrance("Almost there", h("p", { class: "muted" },
      "This server has no owner yet. Open the one-time link that it printed when it started. Each start prints a new one."));
  }
  const fields = [
    input("Name", "name", { required: true, autofocus: true, autocomplete: "username" }),
    input("Password", "password", { type: "password", required: true, autocomplete: "current-password" }),
  ];
  /** @param {unknown} values */
  const submit = async (values) => {
    await api("POST", "/sign-in", values);
    await proceed();
  };
  return entrance("Sign in",
    h("p", { class: "notice bad" }, failure && OIDC_FAILURES[failure]),
    form(fields, "Sign in", submit, ways.oidc && h("a", { class: "button", href: "admin/api/oidc" }, "Single sign-on")),
    h("p", { class: "fine" }, "Lost your password? Ask an owner for a link, or run ", h("code", {}, "rejoin reset-password NAME"), " on the server."));
}

/** @param {string} label @param {string} name @param {boolean} [autofocus] */
export const newPassword = (label, name, autofocus = false) =>
  input(label, name, { type: "password", required: true, minlength: 10, autocomplete: "new-password", autofocus }, "At least 10 characters.");

/** @param {string} secret @param {() => Promise<void>} proceed */
export async function choosePassword(secret, proceed) {
  /** @type {Ways} */
  const ways = await api("GET", "/sign-in");
  if (!ways.confidential) return waysOut();
  /** @type {{name: string | null} | Refusal} */
  const holder = await api("POST", "/links/holder", { secret }).catch((error) => (error.status === 401 ? error : Promise.reject(error)));
  if (holder instanceof Refusal) {
    return entrance("This link no longer works",
      h("p", { class: "muted" }, holder.message, ways.has_owner ? " Ask an owner for a new one." : " Each start of the server prints a new one."),
      ways.has_owner && h("p", {}, h("a", { class: "button primary", href: "#/" }, "Sign in")));
  }
  const isFirst = holder.name === null;
  const bind = async () => location.assign((await api("POST", "/oidc", { secret })).url);
  const fields = [
    input("Name", "name", { required: true, value: holder.name, readonly: !isFirst, autofocus: isFirst, maxlength: 64, autocomplete: "username" }),
    newPassword("Password", "password", !isFirst),
  ];
  return entrance(isFirst ? "Welcome" : `Welcome, ${holder.name}`,
    h("p", { class: "muted" }, isFirst ? "Create the owner's account. You can invite others afterwards." : "Choose a password for your account. This link works once."),
    form(fields, isFirst ? "Create account" : "Set password", (values) => api("POST", "/links", { ...values, secret }).then(proceed),
      ways.oidc && !isFirst && button("Use single sign-on", bind)));
}
