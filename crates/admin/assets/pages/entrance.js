// The pages for somebody who is not signed in.

import { api } from "../api.js";
import { h } from "../dom.js";
import { form, input } from "../widgets.js";

/** @type {Record<string, string>} */
const OIDC_FAILURES = {
  provider: "Single sign-on did not go through. The server's log says why.",
  account: "No account here has your e-mail address. Ask an owner to add it.",
};

/** @param {string} title @param {Child[]} content */
function entrance(title, ...content) {
  document.title = `${title} · rejoin`;
  return h("main", { class: "entrance" },
    h("a", { class: "brand", href: "/" }, h("img", { src: "/assets/icon.svg", alt: "" }), "rejoin"),
    h("div", { class: "card" }, h("h1", {}, title), content));
}

/** @param {string | undefined} failure @param {() => Promise<void>} proceed */
export async function signIn(failure, proceed) {
  /** @type {{has_owner: boolean, oidc: boolean}} */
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
    form(fields, "Sign in", submit, ways.oidc && h("a", { class: "button", href: "/admin/api/oidc" }, "Single sign-on")),
    h("p", { class: "fine" }, "Lost your password? Ask an owner for a link, or run ", h("code", {}, "rejoin reset-password NAME"), " on the server."));
}

/** @param {string} label @param {string} name @param {boolean} [autofocus] */
export const newPassword = (label, name, autofocus = false) =>
  input(label, name, { type: "password", required: true, minlength: 10, autocomplete: "new-password", autofocus }, "At least 10 characters.");

/** @param {boolean} isFirst @param {string} secret */
export function choosePassword(isFirst, secret) {
  const fields = [
    isFirst && input("Name", "name", { required: true, autofocus: true, maxlength: 64, autocomplete: "username" }),
    newPassword("Password", "password", !isFirst),
  ];
  return entrance(isFirst ? "Welcome" : "Choose a password",
    h("p", { class: "muted" }, isFirst ? "Create the owner's account. You can invite others afterwards." : "This link works once."),
    form(fields, isFirst ? "Create account" : "Set password", async (values) => {
      await api("POST", "/links", { ...values, secret });
      location.replace("#/");
    }));
}
