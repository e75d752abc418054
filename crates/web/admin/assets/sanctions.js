// The dialogs in which a moderator acts on somebody, in a session or in the lobby.

import { api } from "./api.js";
import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { BAN_LENGTHS } from "./format.js";
import { input, select } from "./forms.js";
import { button, problemLine, toast } from "./widgets.js";

export const termFields = (hint = "The player is told it.") => [
  select("For how long", "seconds", BAN_LENGTHS, "86400"),
  input("Reason", "reason", { maxlength: 500 }, hint),
];

/** @param {Record<string, string>} values */
export const readTerms = ({ seconds, reason }) => ({ seconds: Number(seconds) || undefined, reason });

/** A dialog about one player. `act` sends an action to `url`, closes the dialog, and says what was `done`.
 * @param {string} url @param {string} name @param {(act: (done: string, action: object) => Promise<void>) => Child} content */
export function playerDialog(url, name, content) {
  dialog(name, (close) => [content(async (done, action) => {
    await api("POST", url, action);
    close();
    toast(`${done} ${name}.`);
  }), problemLine()]);
}

/** A box for a kick's reason, and the button that sends it. @param {(reason: string) => Promise<void>} kick */
export function kickControls(kick) {
  const reason = h("input", { "aria-label": "Why they are kicked", placeholder: "Why, if you kick them", maxlength: 500, autocomplete: "off" });
  const send = button("Kick", () => kick(reason.value), { class: "danger" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send.click();
  };
  return h("form", { class: "inline", onsubmit }, reason, send);
}
