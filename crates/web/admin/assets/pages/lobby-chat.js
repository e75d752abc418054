// What is said in a title's lobbies and rooms.

import { api, isAtLeast } from "../api.js";
import { ask } from "../dialogs.js";
import { h, update } from "../dom.js";
import { input, searchBox, select } from "../forms.js";
import { authorButton, chatHint, log, logLine } from "../log.js";
import { button } from "../widgets.js";

const SILENCE = "Nobody has said anything here yet.";

/** `show` takes each new state of the title. @param {TitleVisit} visit @param {(line: LobbyLine) => unknown} manageAuthor */
export function lobbyChat({ me, url }, manageAuthor) {
  const moderates = isAtLeast(me, "moderator");
  const chat = log("Chat", SILENCE, "tall");
  /** The lines that are drawn, by id. @type {Map<string, {line: LobbyLine, element: HTMLElement}>} */
  const drawn = new Map();
  /** The places that are open, by id. @type {Record<string, string>} */
  let places = {};

  /** @param {LobbyLine} line */
  const isWanted = ({ lobby, name, text }) =>
    ["", String(lobby)].includes(room.value) && `${name}: ${text}`.toLowerCase().includes(search.value.trim().toLowerCase());
  const filter = () => {
    for (const { line, element } of drawn.values()) element.hidden = !isWanted(line);
    chat.element.dataset.empty = search.value.trim() ? "No line matches the search." : SILENCE;
    chat.toEnd();
  };
  const room = h("select", { "aria-label": "Room", onchange: filter });
  const search = searchBox("Search the chat", filter);

  /** @param {LobbyLine} line */
  const placeOf = (line) => line.room ?? places[line.lobby] ?? "A closed lobby";
  /** @param {LobbyLine} line */
  function draw(line) {
    const author = moderates && line.player_id ? authorButton(line.name, () => manageAuthor(line)) : h("strong", {}, line.name);
    const element = logLine(line.at, "chat", h("bdi", { class: "muted" }, placeOf(line)), " · ", h("bdi", {}, author), ": ", h("bdi", {}, line.text));
    element.hidden = !isWanted(line);
    drawn.set(line.id, { line, element });
    return element;
  }

  /** @param {TitleNow} now */
  function show(now) {
    places = Object.fromEntries([...now.lobbies, ...now.rooms].map(({ id, name }) => [id, name]));
    chat.add(now.chat.filter((line) => !drawn.has(line.id)).map(draw));
    const choices = new Map(now.lobbies.map(({ id, name }) => [String(id), name]));
    for (const [id, { line, element }] of drawn) {
      if (element.parentElement) choices.set(String(line.lobby), placeOf(line));
      else drawn.delete(id);
    }
    // The chosen room stays on offer after its last line has gone.
    if (room.value && !choices.has(room.value)) choices.set(room.value, room.selectedOptions[0].text);
    update(room, [["", "All rooms"], ...choices].map(([value, name]) => h("option", { value, "data-key": value }, name)));
  }

  const speak = () => ask("Speak as the moderator", [select("Lobby", "lobby", places, room.value), input("Message", "text", { required: true })], "Send",
    (values) => api("POST", `${url}/chat`, { lobby: Number(values.lobby), text: values.text }));
  const element = h("section", { class: "card" },
    h("div", { class: "inline" }, room, search),
    chat.element,
    h("div", { class: "headline" }, chatHint(moderates), moderates && button("Speak", speak)));
  return { element, show };
}
