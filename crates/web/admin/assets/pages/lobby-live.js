// A title as it is now: its message of the day, chat, players, rooms and lobbies.

import { api, isAtLeast } from "../api.js";
import { ask } from "../dialogs.js";
import { h, update } from "../dom.js";
import { count } from "../format.js";
import { input } from "../forms.js";
import { cutNote, list } from "../lists.js";
import { kickControls, playerDialog, readTerms, termFields } from "../sanctions.js";
import { records } from "../tables.js";
import { address, button, empty, tag } from "../widgets.js";
import { lobbyChat } from "./lobby-chat.js";

/** @param {string} url @param {string} name @returns {Promise<TitleNow>} */
const fetchTitle = (url, name) => api("GET", `${url}?name=${encodeURIComponent(name)}`);

/** @param {string} url @param {{id: number, name: string, profile_id: number | null}} who @param {LobbyPlayer} [present] Left out for somebody who has gone. */
function manage(url, { id, name, profile_id }, present) {
  playerDialog(`${url}/players/${id}?name=${encodeURIComponent(name)}`, name, (act) => {
    /** @param {string} verb @param {string} done @param {string} action @param {string} [hint] */
    const forAWhile = (verb, done, action, hint) => () => ask(`${verb} ${name}?`, termFields(hint), verb, (values) => act(done, { action, ...readTerms(values) }));
    const banHint = profile_id ? "The player is told it. A ban for ever also takes their scores out of the ratings." : undefined;
    return [
      h("p", { class: "row muted" }, profile_id ? `Profile ${profile_id}` : "A guest, so a mute or a ban hits their address.", present && address(present.address)),
      present ? kickControls((reason) => act("Kicked", { action: "kick", reason })) : h("p", {}, "They have left, but can still be muted or banned."),
      h("div", { class: "row" },
        present?.is_muted ? button("Unmute", () => act("Unmuted", { action: "unmute" })) : button("Mute", forAWhile("Mute", "Muted", "mute", "It goes into the audit log.")),
        button("Ban", forAWhile("Ban", "Banned", "ban", banHint), { class: "danger" })),
    ];
  });
}

/** @param {TitleVisit} visit @param {string} text @param {() => Promise<void>} refresh */
function messageOfTheDay({ me, url }, text, refresh) {
  const edit = () => ask("Message of the day", input("Message", "text", { value: text }, "Leave it empty to have none."), "Save",
    (values) => api("PUT", `${url}/motd`, values).then(refresh));
  return [
    text ? h("p", {}, h("span", { class: "muted" }, "Message of the day: "), text) : h("p", { class: "muted" }, "There is no message of the day."),
    isAtLeast(me, "owner") && button("Change", edit, { class: "small", "aria-label": "Change the message of the day" }),
  ];
}

/** @param {TitleVisit} visit @param {TitleNow} now */
function tables({ me, url }, { players, total_players, rooms, total_rooms, lobbies }) {
  const places = new Map([...lobbies, ...rooms].map(({ id, name }) => [id, name]));
  return [
    players.length ? records("Players", players, (it) => it.id, {
      Player: (it) => [h("bdi", { class: "name" }, it.name), " ", !it.profile_id && tag("guest"), it.is_unpatched && tag("GameSpy"), it.is_hosting && tag("hosting", "good"), it.is_muted && tag("muted", "warn")],
      Rating: (it) => count(it.rating),
      Lobby: (it) => places.get(it.lobby ?? 0),
      Actions: isAtLeast(me, "moderator") && ((it) => button("Manage", () => manage(url, it, it), { class: "small", "aria-label": `Manage ${it.name}` })),
    }) : empty("Nobody found", "Players appear here while they are signed in."),
    players.length < total_players && cutNote(players.length, total_players),
    rooms.length > 0 && records("Rooms", rooms, (it) => it.id, { Room: (it) => it.name, Topic: (it) => h("bdi", {}, it.topic), Players: (it) => count(it.players) }),
    rooms.length < total_rooms && cutNote(rooms.length, total_rooms),
    lobbies.length > 0 && records("Lobbies", lobbies, (it) => it.id, {
      Lobby: (it) => [it.name, " ", it.official && tag("official")],
      Players: (it) => `${count(it.players)} of ${count(it.max_players)}`,
      Games: (it) => `${count(it.games)} of ${count(it.max_games)}`,
      Ratings: (it) => `${count(it.min_rating)} to ${count(it.max_rating)}`,
      Hosted: (it) => it.hosted.map((game) => `${game.name} (${game.players.length} of ${game.max_players})`).join(", "),
    }),
  ];
}

/** @param {TitleVisit} visit */
export async function lobbyLive(visit) {
  const { url, signal } = visit;
  const motd = h("div", { class: "card headline" });
  // The list on the page may be cut or searched, so the author is looked up.
  const chat = lobbyChat(visit, async ({ player_id: id, name, profile_id }) =>
    manage(url, { id, name, profile_id }, (await fetchTitle(url, name)).players.find((player) => player.id === id)));
  /** @param {string} search */
  const load = (search) => fetchTitle(url, search).then((now) => ({ entries: now.players, now }));
  const { element } = await list(signal, "Search players and rooms", load, {
    draw: ({ now }, refresh) => {
      update(motd, messageOfTheDay(visit, now.motd, refresh));
      chat.show(now);
      return tables(visit, now);
    },
  });
  return [motd, chat.element, element];
}
