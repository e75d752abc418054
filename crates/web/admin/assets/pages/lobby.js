// The lobby service, one title at a time.

import { api, isAtLeast, keepFresh } from "../api.js";
import { drawer, h } from "../dom.js";
import { dateAndTime, timeOfDay } from "../format.js";
import { ask, button, empty, heading, history, input, records, rowButton, select, tag } from "../widgets.js";
import { banFields, kickControls, playerDialog, readBan } from "./bans.js";
import { profiles } from "./profiles.js";
import { ranked } from "./ranked.js";

/** @param {string} url @param {LobbyPlayer} player */
function manage(url, player) {
  playerDialog(url, player, (act) => {
    /** @param {string} verb @param {string} done @param {string} action */
    const forAWhile = (verb, done, action) => () => ask(`${verb} ${player.name}?`, banFields(), verb, (values) => act(done, { action, ...readBan(values) }));
    return [
      h("p", { class: "muted" }, player.profile_id ? `Profile ${player.profile_id} · ${player.address}` : `A guest, so a ban hits the address ${player.address}.`),
      kickControls((reason) => act("Kicked", { action: "kick", reason })),
      h("div", { class: "row" },
        player.is_muted ? button("Unmute", () => act("Unmuted", { action: "unmute" })) : button("Mute", forAWhile("Mute", "Muted", "mute")),
        button("Ban", forAWhile("Ban", "Banned", "ban"), { class: "danger" })),
    ];
  });
}

/** @param {TitleVisit} visit */
async function live({ url, me, signal }) {
  const moderates = isAtLeast(me, "moderator");
  const motd = h("div", { class: "card row between" });
  const [lobbies, rooms, players] = [0, 1, 2].map(() => h("div", { class: "stack" }));
  const chat = h("div", { class: "log", role: "log", "aria-label": "Chat", tabindex: 0, "data-empty": "Nobody has said anything yet." });
  const search = h("input", { type: "search", "aria-label": "Search players", placeholder: "Search players", oninput: () => refresh() });
  /** @type {Record<string, string>} */
  let names = {};

  const showMotd = drawer(motd, (/** @type {string} */ text) => {
    const edit = () => ask("Message of the day", input("Message", "text", { value: text, required: true }), "Save", (values) => api("PUT", `${url}/motd`, values).then(refresh));
    return [h("p", {}, h("span", { class: "muted" }, "Message of the day: "), text), isAtLeast(me, "owner") && button("Change", edit, { class: "small" })];
  });
  const showLobbies = drawer(lobbies, (/** @type {Lobby[]} */ all) => all.length > 0 && records(["Lobby", "Players", "Games", "Ratings", "Hosted"], all.map((lobby) => [
    [lobby.name, " ", lobby.official && tag("official")],
    `${lobby.players} of ${lobby.max_players}`, `${lobby.games} of ${lobby.max_games}`, `${lobby.min_rating} to ${lobby.max_rating}`,
    lobby.hosted.map((game) => `${game.name} (${game.players.length} of ${game.max_players})`).join(", "),
  ])));
  const showRooms = drawer(rooms, (/** @type {Room[]} */ all) =>
    all.length > 0 && records(["Room", "Topic", "Players"], all.map((room) => [room.name, h("bdi", {}, room.topic), String(room.players)])));
  /** @param {LobbyPlayer} player */
  const row = (player) => [
    [player.name, " ", !player.profile_id && tag("guest"), player.is_unpatched && tag("GameSpy"), player.is_hosting && tag("hosting", "good"), player.is_muted && tag("muted", "warn")],
    String(player.rating), names[player.lobby ?? 0] ?? "",
    moderates && button("⋯", () => manage(url, player), { class: "small", "aria-label": `Manage ${player.name}`, "data-key": player.id }),
  ];
  const showPlayers = drawer(players, (/** @type {LobbyPlayer[]} */ found) =>
    found.length ? records(["Player", "Rating", "Lobby", "Actions"], found.map(row)) : empty("Nobody found", "Players appear here while they are signed in."));
  const showChat = drawer(chat, (/** @type {LobbyLine[]} */ lines) =>
    lines.map(({ at, lobby: id, room, name, text }) => h("div", { class: "chat" }, h("time", {}, timeOfDay(at)), `${room ?? names[id]} · `, h("strong", {}, name), `: ${text}`)));

  async function refresh() {
    /** @type {TitleNow} */
    const now = await api("GET", `${url}?name=${encodeURIComponent(search.value.trim())}`);
    const follows = chat.scrollHeight - chat.scrollTop - chat.clientHeight < 30;
    names = Object.fromEntries([...now.lobbies, ...now.rooms].map(({ id, name }) => [id, name]));
    showMotd(now.motd);
    showLobbies(now.lobbies);
    showRooms(now.rooms);
    showPlayers(now.players);
    showChat(now.chat);
    if (follows) chat.scrollTop = chat.scrollHeight;
  }
  const say = () => ask("Speak as the moderator", [select("Lobby", "lobby", names, ""), input("Message", "text", { required: true })], "Send",
    (values) => api("POST", `${url}/chat`, { lobby: Number(values.lobby), text: values.text }).then(refresh));
  await keepFresh(signal, refresh);
  return [motd, h("div", { class: "card stack" }, chat, moderates && h("div", { class: "row end" }, button("Speak", say))), search, players, rooms, lobbies];
}

/** @param {TitleVisit} visit */
async function bannedProfiles({ signal }) {
  /** @param {string} query @returns {Promise<(ProfileBan & {id: number})[]>} */
  const load = async (query) => (await api("GET", `/profile-bans${query}`)).bans.map((/** @type {ProfileBan} */ ban) => ({ ...ban, id: ban.profile_id }));
  /** @param {number} id @returns {Promise<void>} */
  const lift = (id) => api("DELETE", `/profile-bans/${id}`).then(() => list.forget(id));
  const list = history(load, (bans) =>
    bans.length
      ? records(["Profile", "Login", "Reason", "Ends", "Actions"], bans.map((ban) => [
        String(ban.profile_id), ban.login, ban.reason, ban.expires_at ? dateAndTime(ban.expires_at) : "Never",
        rowButton("Lift", () => lift(ban.id), { "data-key": ban.profile_id }),
      ]))
      : empty("No profile is banned", "A profile's ban holds in every title. Addresses are under Bans."));
  const add = () => ask("Ban a profile", [input("Profile number", "profile", { type: "number", min: 1, required: true }), banFields()], "Ban",
    (values) => api("POST", "/profile-bans", { profile_id: Number(values.profile), ...readBan(values) }).then(list.refresh));
  await keepFresh(signal, list.refresh);
  return [list.element, h("div", { class: "row end" }, button("Ban a profile", add))];
}

/** @type {Record<string, {label: string, role: Role, draw: (visit: TitleVisit) => Promise<Child>}>} */
const TABS = {
  "": { label: "Live", role: "viewer", draw: live },
  held: { label: "Held matches", role: "viewer", draw: (visit) => ranked(visit, "held") },
  matches: { label: "Ranked matches", role: "viewer", draw: (visit) => ranked(visit, "") },
  bans: { label: "Banned profiles", role: "moderator", draw: bannedProfiles },
  profiles: { label: "Profiles", role: "owner", draw: profiles },
};

/** @param {Visit} visit */
export async function lobbyService(visit) {
  /** @type {{id: string, name: string}[]} */
  const titles = (await api("GET", "/titles")).titles;
  const [id = titles[0]?.id, current = ""] = visit.path;
  const title = titles.find((known) => known.id === id);
  const tabs = Object.entries(TABS).filter(([, { role }]) => isAtLeast(visit.me, role));
  const tab = tabs.find(([name]) => name === current)?.[1];
  if (!title || !tab) return empty("No such page", "The link may be mistyped, or out of date.");
  return [
    heading(title.name, "Its lobbies, players and ranked matches.", titles.map((other) => other !== title && h("a", { class: "button", href: `#/lobby/${other.id}` }, other.name))),
    h("nav", { class: "tabs", "aria-label": "Lobby" }, tabs.map(([name, { label }]) => h("a", { href: `#/lobby/${id}/${name}`, "aria-current": name === current && "page" }, label))),
    await tab.draw({ ...visit, url: `/titles/${id}` }),
  ];
}
