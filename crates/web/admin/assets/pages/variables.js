// Every server variable. A change applies as soon as it is made.

import { api, isAtLeast } from "../api.js";
import { fill, h } from "../dom.js";
import { button, empty, messageOf, toast } from "../widgets.js";

/** @param {Variable} variable @param {boolean} disabled */
function control({ name, kind, value, min, max, secret }, disabled) {
  const common = { id: name, disabled, "aria-describedby": `${name}-help` };
  if (secret) return h("input", { ...common, type: "password", autocomplete: "new-password", placeholder: value ? "Set" : "Not set" });
  if (kind === "bool") return h("input", { ...common, type: "checkbox", checked: Boolean(value) });
  if (kind === "text") return h("input", { ...common, value: String(value) });
  return h("input", { ...common, type: "number", step: kind === "int" ? 1 : "any", min, max, value: String(value) });
}

/** @param {SessionVisit} visit @param {Variable} variable */
function row({ me, url, session }, variable) {
  const { name, kind, help, takes, secret } = variable;
  const isOwner = isAtLeast(me, "owner");
  const box = control(variable, !isOwner);
  const problem = h("p", { class: "notice bad", role: "alert" });
  /** @param {boolean | string} value */
  const set = async (value) => {
    fill(problem);
    try {
      await api("PATCH", url, { variables: { [name]: value } });
    } catch (error) {
      if (kind === "bool") box.checked = !box.checked;
      return fill(problem, messageOf(error));
    }
    element.classList.toggle("changed", String(value) !== String(variable.default) && !(secret && !value));
    if (secret) Object.assign(box, { value: "", placeholder: value ? "Set" : "Not set" });
    toast(session.script ? `${name} applies until the session restarts.` : `${name} is saved.`);
  };
  box.addEventListener("change", () => set(kind === "bool" ? box.checked : box.value));

  const range = (kind === "int" || kind === "float") && ` Takes ${takes}; ${variable.default} by default.`;
  const element = h("div", { class: variable.value === variable.default ? "variable" : "variable changed" },
    h("div", {}, h("label", { for: name }, name), h("p", { class: "fine", id: `${name}-help` }, help, range)),
    h("div", { class: "inline" }, box, secret && isOwner && button("Clear", () => set(""), { "aria-label": `Clear ${name}` })),
    problem);
  return element;
}

/** @param {SessionVisit} visit */
export function variables(visit) {
  const rows = visit.session.variables.map((variable) => row(visit, variable));
  const list = h("div", { class: "card flush" });
  const search = h("input", { type: "search", "aria-label": "Search", placeholder: "Search names and descriptions", oninput: () => show() });
  const show = () => {
    const found = rows.filter((element) => element.textContent?.toLowerCase().includes(search.value.trim().toLowerCase()));
    fill(list, h("div", {}, found.length ? found : empty("No such variable", "Try a shorter word, such as damage or limit.")));
  };
  show();
  return [search, h("p", { class: "fine" }, "Changes apply at once, without a restart. A dot marks what differs from the default."), list];
}
