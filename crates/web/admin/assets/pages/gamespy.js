// Unpatched GameSpy games: their hosts, their NAT negotiations, and the names that we do not know.

import { api, isAtLeast, keepFresh } from "../api.js";
import { drawer, h } from "../dom.js";
import { dateAndTime } from "../format.js";
import { ask, button, empty, heading, records, tag } from "../widgets.js";
import { banFields, readBan } from "./bans.js";

const ROUTES = { direct: "Direct", lan: "On their LAN", relay: "Relayed" };
const OUTCOMES = {
  pending: ["going on", ""], connected: ["connected", "good"], failed: ["failed", "warn"],
  no_partner: ["no partner", "warn"], unreported: ["not reported", ""],
};

/** @param {string | null} text */
const address = (text) => text && h("code", {}, text);

/** @param {GameSpyHost} host @param {() => Promise<void>} refresh */
function banButton(host, refresh) {
  const subject = host.address?.split(":")[0];
  const ban = () => ask(`Ban ${subject}?`, [h("p", {}, "Everybody at this address is shut out, from every game."), banFields()], "Ban",
    (values) => api("POST", "/bans", { subject, ...readBan(values) }).then(refresh));
  return button("Ban", ban, { class: "small", "aria-label": `Ban ${subject}`, "data-key": `${host.game} ${host.address}` });
}

/** @type {Record<string, {label: string, draw: (now: GameSpyNow, ban: (host: GameSpyHost) => Child) => Child}>} */
const TABS = {
  "": {
    label: "Hosts",
    draw: ({ hosts, total_hosts }, ban) => hosts.length
      ? [records(["Game", "Host", "Map", "Players", "Address", "Actions"], hosts.map((host) => [
        host.title, [h("bdi", {}, host.name), " ", !host.reachable && tag("behind a NAT")], [host.map, host.mode].filter(Boolean).join(", "),
        host.max_players ? `${host.players} of ${host.max_players}` : String(host.players), address(host.address), ban(host),
      ])), hosts.length < total_hosts && h("p", { class: "fine" }, `These are ${hosts.length} of ${total_hosts} hosts.`)]
      : empty("No host found", "A host appears here once it has reported and answered its challenge."),
  },
  negotiations: {
    label: "Negotiations",
    draw: ({ negotiations }) => negotiations.length
      ? records(["Began", "Game", "Joiner", "Host", "Way", "Outcome"], negotiations.map((it) => [
        dateAndTime(it.began_at), it.game, address(it.joiner), address(it.host), it.route && ROUTES[it.route],
        tag(OUTCOMES[it.outcome][0], OUTCOMES[it.outcome][1]),
      ]))
      : empty("No negotiation yet", "Players negotiate when they join a host that is behind a NAT."),
  },
  unknown: {
    label: "Unknown games",
    draw: ({ unknown_games }) => unknown_games.length
      ? [h("p", { class: "muted" }, "To serve a game, load a public list with --gamespy-list, or add the game to the configuration. A product is served already; list it under its game's products to give it that game's title."),
        records(["Name", "Times asked for", "Last"], unknown_games.map((it) => [h("code", {}, it.name), String(it.count), dateAndTime(it.asked_at)]))]
      : empty("Nothing unknown", "Every game that has been asked for is known."),
  },
};

/** @param {Visit} visit */
export async function gamespy({ me, signal, path: [current = ""] }) {
  const tab = Object.hasOwn(TABS, current) ? TABS[current] : undefined;
  if (!tab) return empty("No such page", "The link may be mistyped, or out of date.");
  const [list, known] = [h("div", { class: "stack" }), h("span")];
  const search = h("input", { type: "search", "aria-label": "Search hosts", placeholder: "Search games, hosts and addresses", oninput: () => refresh() });
  const show = drawer(list, (/** @type {GameSpyNow} */ now) => now.enabled
    ? tab.draw(now, (host) => isAtLeast(me, "moderator") && banButton(host, refresh))
    : empty("GameSpy's services are off", "Start rejoin with --gamespy to serve unpatched games."));
  async function refresh() {
    const wanted = search.value;
    /** @type {GameSpyNow} */
    const now = await api("GET", `/gamespy?search=${encodeURIComponent(wanted)}`);
    known.textContent = now.enabled ? `This server knows ${now.known_games} games.` : "";
    search.hidden = !now.enabled || current !== "";
    if (wanted === search.value) show(now);
  }
  await keepFresh(signal, refresh);
  const links = Object.entries(TABS).map(([name, { label }]) => h("a", { href: `#/gamespy/${name}`, "aria-current": name === current && "page" }, label));
  return [heading("GameSpy", known), h("nav", { class: "tabs", "aria-label": "GameSpy" }, links), search, list];
}
