import { api, watch } from "../api.js";
import { h } from "../dom.js";
import { log, messageOf, prompt } from "../widgets.js";

/** @param {SessionVisit} visit */
export function terminal(visit) {
  const output = log("Console", "Type help to see the commands.", "tall");
  /** @param {string} kind @param {string[]} lines */
  const print = (kind, lines) => output.add(lines.map((text) => ({ at: Date.now() / 1000, kind, text })));
  /** @type {string[]} */
  const typed = [];
  let recalled = 0;

  /** @param {string} line */
  const run = async (line) => {
    recalled = typed.push(line);
    print("typed", [`> ${line}`]);
    api("POST", `${visit.url}/console`, { line }).then(({ lines }) => print("answer", lines), (error) => print("failed", [messageOf(error)]));
  };
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  const onkeydown = (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(typed.length, recalled + (event.key === "ArrowUp" ? -1 : 1)));
    event.target.value = typed[recalled] ?? "";
  };
  watch(visit, ({ lines }) => output.add(lines));
  return h("section", { class: "card" }, output.element, prompt("A command", "Run", run, { onkeydown, spellcheck: "false", autocapitalize: "off" }));
}
