import { api, Refusal, watch } from "../api.js";
import { agrees } from "../dialogs.js";
import { h } from "../dom.js";
import { prompt } from "../forms.js";
import { log, logLine } from "../log.js";
import { messageOf } from "../widgets.js";

/** @param {SessionVisit} visit */
export function terminal(visit) {
  const output = log("Console", "Type help to see the commands.", "terminal");
  /** @param {string} kind @param {string[]} lines */
  const print = (kind, lines) => output.add(lines.map((text) => logLine(Date.now() / 1000, kind, text)));
  /** @type {string[]} */
  const typed = [];
  let recalled = 0;

  /** @param {string} line @param {boolean} ask_first @returns {Promise<void>} */
  async function run(line, ask_first) {
    const answer = await api("POST", `${visit.url}/console`, { line, ask_first }).catch((error) => error);
    if (answer instanceof Refusal && answer.code === "sweeping") {
      if (await agrees(`Run ${line.trim()}?`, answer.message, "Run it")) await run(line, false);
      return;
    }
    print("typed", [`> ${line}`]);
    if (answer instanceof Error) print("failed", [messageOf(answer)]);
    else print("answer", answer.lines);
    output.toEnd();
  }
  /** @param {string} line */
  const enter = (line) => {
    recalled = typed.push(line);
    return run(line, true);
  };
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  const onkeydown = (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(typed.length, recalled + (event.key === "ArrowUp" ? -1 : 1)));
    event.target.value = typed[recalled] ?? "";
  };
  watch(visit, ({ lines }) => output.add(lines.map(({ at, kind, text }) => logLine(at, kind, text))));
  return h("section", { class: "card" }, output.element, prompt("A command", "Run", enter, { onkeydown, spellcheck: "false", autocapitalize: "off" }));
}
