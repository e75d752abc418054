// The lobby service, one title at a time.

import { api, isAtLeast } from "../api.js";
import { h } from "../dom.js";
import { ending } from "../format.js";
import { list } from "../lists.js";
import { records } from "../tables.js";
import { address, empty, heading, noSuchPage, rowButton, tabs } from "../widgets.js";
import { bannedProfiles } from "./bans.js";
import { lobbyLive } from "./lobby-live.js";
import { profiles } from "./profiles.js";
import { ranked } from "./ranked.js";

/** @param {TitleVisit} visit */
async function mutes({ signal, url }) {
  /** @param {string} search */
  const load = async (search) => {
    /** @type {{mutes: LobbyMute[], is_cut: boolean}} */
    const { mutes: entries, is_cut: isCut } = await api("GET", `${url}/mutes?search=${encodeURIComponent(search)}`);
    return { entries, isCut };
  };
  /** @param {LobbyMute} mute */
  const whose = (mute) => String(mute.profile_id ?? mute.address);
  const { element } = await list(signal, "Search mutes", load, {
    draw: ({ entries }, refresh) => records("Mutes", entries, whose, {
      Player: (it) => h("bdi", { class: "name" }, it.name),
      "Holds for": (it) => (it.address ? ["Guests from ", address(it.address)] : `Profile ${it.profile_id}, in every title`),
      Ends: (it) => ending(it.expires_at),
      Actions: (it) => rowButton("Unmute", () => api("DELETE", `${url}/mutes/${encodeURIComponent(whose(it))}`).then(refresh), { "aria-label": `Unmute ${it.name}` }),
    }),
    whenEmpty: () => empty("Nobody is muted", "Mute a player from the chat or from the list of players."),
  });
  return element;
}

/** @type {Record<string, {label: string, role: Role, draw: (visit: TitleVisit) => Promise<Child>}>} */
const TABS = {
  "": { label: "Live", role: "viewer", draw: lobbyLive },
  held: { label: "Held matches", role: "viewer", draw: (visit) => ranked(visit, "held") },
  matches: { label: "Ranked matches", role: "viewer", draw: (visit) => ranked(visit, "") },
  mutes: { label: "Mutes", role: "moderator", draw: mutes },
  bans: { label: "Banned profiles", role: "moderator", draw: ({ signal }) => bannedProfiles(signal).then(({ element, add }) => [element, h("div", { class: "row end" }, add)]) },
  profiles: { label: "Profiles", role: "owner", draw: profiles },
};

/** @param {Visit} visit */
export async function lobbyService(visit) {
  /** @type {{id: string, name: string}[]} */
  const titles = (await api("GET", "/titles")).titles;
  const [id = titles[0]?.id, current = ""] = visit.path;
  const title = titles.find((known) => known.id === id);
  const allowed = Object.entries(TABS).filter(([, { role }]) => isAtLeast(visit.me, role));
  const tab = allowed.find(([name]) => name === current)?.[1];
  if (!title || !tab) return noSuchPage();
  return [
    heading(title.name, titles.length > 1
      ? ["Other titles: ", titles.filter((other) => other !== title).map((other, index) => [index > 0 && ", ", h("a", { href: `#/lobby/${other.id}` }, other.name)])]
      : "Its lobbies, players and ranked matches."),
    tabs("Lobby", `#/lobby/${id}`, allowed, current),
    await tab.draw({ ...visit, url: `/titles/${id}` }),
  ];
}
