// Every server variable. A change applies as soon as it is made.

import { api, isAtLeast } from "../api.js";
import { fill, h } from "../dom.js";
import { mirror, searchBox } from "../forms.js";
import { button, empty, messageOf, problemLine, toast } from "../widgets.js";

/** @param {Variable} variable @param {boolean} isOwner */
function control({ name, kind, min, max, secret }, isOwner) {
  const common = { id: name, readonly: !isOwner, "aria-describedby": `${name}-help` };
  if (secret) return h("input", { ...common, type: "password", autocomplete: "new-password" });
  if (kind === "bool") return h("input", { ...common, type: "checkbox", disabled: !isOwner });
  if (kind === "text") return h("input", common);
  return h("input", { ...common, type: "number", step: kind === "int" ? 1 : "any", min, max });
}

/** @param {SessionVisit} visit @param {Variable} variable */
function row({ me, url, session, refresh }, variable) {
  const { name, kind, help, takes, secret } = variable;
  const isOwner = isAtLeast(me, "owner");
  const [box, problem] = [control(variable, isOwner), problemLine()];
  const shown = mirror(box);
  /** @param {string} typed */
  const send = async (typed) => {
    fill(problem);
    try {
      await api("PATCH", url, { variables: { [name]: kind === "bool" ? typed === "on" : typed } });
      shown.base = typed;
      toast(session.script ? `${name} applies until the session restarts.` : `${name} is saved.`);
      await refresh();
    } catch (error) {
      if (kind === "bool") box.checked = shown.base === "on";
      fill(problem, messageOf(error));
    }
  };
  let lastChange = Promise.resolve();
  /** @param {string} typed */
  const set = (typed) => (lastChange = lastChange.then(() => send(typed)));
  box.addEventListener("change", () => set(shown.read()));

  const range = (kind === "int" || kind === "float") && ` Takes ${takes}; ${variable.default} by default.`;
  const element = h("div", { class: "variable" },
    h("div", {}, h("label", { for: name }, name), h("p", { class: "fine", id: `${name}-help` }, help, range)),
    h("div", { class: "inline" }, box, secret && isOwner && button("Clear", () => set(""), { "aria-label": `Clear ${name}` })),
    problem);
  /** @param {Variable} now */
  const show = ({ value }) => {
    element.classList.toggle("changed", value !== variable.default);
    if (secret) box.placeholder = value ? "Set" : "Not set";
    shown.show(secret || value === false ? "" : value === true ? "on" : String(value));
  };
  return { element, show };
}

/** @param {SessionVisit} visit */
export function variables(visit) {
  const rows = new Map(visit.session.variables.map((variable) => [variable.name, row(visit, variable)]));
  visit.follow((session) => session.variables.forEach((variable) => rows.get(variable.name)?.show(variable)));

  const list = h("div", { class: "card flush" });
  const show = () => {
    const found = [...rows.values()].map(({ element }) => element).filter((element) => element.textContent?.toLowerCase().includes(search.value.trim().toLowerCase()));
    fill(list, h("div", {}, found.length ? found : empty("No such variable", "Try a shorter word, such as damage or limit. The port is under Settings.")));
  };
  const search = searchBox("Search names and descriptions", show);
  show();
  return [search, h("p", { class: "fine" }, "Changes apply at once, without a restart. A dot marks what differs from the default."), list];
}
