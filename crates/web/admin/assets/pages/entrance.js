// The pages for somebody who is not signed in.

import { api } from "../api.js";
import { h } from "../dom.js";
import { button, form, input } from "../widgets.js";

/** @type {Record<string, string>} */
const OIDC_FAILURES = {
  provider: "Single sign-on did not go through. The server's log says why.",
  account: "No account here is yours yet. Ask an owner for a link, and choose single sign-on there.",
  taken: "Another account here already signs in that way. Ask an owner to delete one of the two.",
};

/** @param {string} title @param {Child[]} content */
function entrance(title, ...content) {
  document.title = `${title} · rejoin`;
  return h("main", { class: "entrance" },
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
    if (failure) location.replace("#/");
    else await proceed();
  };
  return entrance("Sign in",
    h("p", { class: "notice bad" }, failure && OIDC_FAILURES[failure]),
    form(fields, "Sign in", submit, ways.oidc && h("a", { class: "button", href: "admin/api/oidc" }, "Single sign-on")),
    h("p", { class: "fine" }, "Lost your password? Ask an owner for a link, or run ", h("code", {}, "rejoin reset-password NAME"), " on the server."));
}

/** @param {string} label @param {string} name @param {boolean} [autofocus] */
export const newPassword = (label, name, autofocus = false) =>
  input(label, name, { type: "password", required: true, minlength: 10, autocomplete: "new-password", autofocus }, "At least 10 characters.");

/** @param {boolean} isFirst @param {string} secret */
export async function choosePassword(isFirst, secret) {
  /** @type {Ways} */
  const ways = await api("GET", "/sign-in");
  if (!ways.confidential) return waysOut();
  const bind = async () => location.assign((await api("POST", "/oidc", { secret })).url);
  const fields = [
    isFirst && input("Name", "name", { required: true, autofocus: true, maxlength: 64, autocomplete: "username" }),
    newPassword("Password", "password", !isFirst),
  ];
  return entrance(isFirst ? "Welcome" : "Choose a password",
    h("p", { class: "muted" }, isFirst ? "Create the owner's account. You can invite others afterwards." : "This link works once."),
    form(fields, isFirst ? "Create account" : "Set password", async (values) => {
      await api("POST", "/links", { ...values, secret });
      location.replace("#/");
    }, ways.oidc && !isFirst && button("Use single sign-on", bind)));
}
