// Unpatched GameSpy games: their hosts, their NAT negotiations, and the names that we do not know.

import { api, isAtLeast } from "../api.js";
import { ask } from "../dialogs.js";
import { h } from "../dom.js";
import { count, dateAndTime } from "../format.js";
import { among, list } from "../lists.js";
import { readTerms, termFields } from "../sanctions.js";
import { records } from "../tables.js";
import { address, button, empty, heading, noSuchPage, tabs, tag } from "../widgets.js";

const MOST_LISTED = 200;
const ROUTES = { direct: "Direct", lan: "On their LAN", relay: "Relayed" };
const OUTCOMES = {
  pending: ["going on", ""], connected: ["connected", "good"], failed: ["failed", "warn"],
  no_partner: ["no partner", "warn"], unreported: ["not reported", ""],
};

/** @param {string} [search] @returns {Promise<GameSpyNow>} */
const fetchState = (search = "") => api("GET", `/gamespy?search=${encodeURIComponent(search)}`);

const onlyTheLatest = () => h("p", { class: "fine" }, `Only the latest ${MOST_LISTED} are kept.`);

/** @param {GameSpyHost} host @param {() => Promise<void>} refresh */
function banButton(host, refresh) {
  const subject = host.address?.split(":")[0];
  const ban = () => ask(`Ban ${subject}?`, [h("p", {}, "Everybody at this address is shut out, from every game."), termFields()], "Ban",
    (values) => api("POST", "/bans", { subject, ...readTerms(values) }).then(refresh));
  return button("Ban", ban, { class: "small", "aria-label": `Ban ${subject}` });
}

/** @param {Visit} visit */
function hosts({ me, signal }) {
  const moderates = isAtLeast(me, "moderator");
  /** @param {string} search */
  const load = async (search) => {
    const { hosts: entries, total_hosts: total } = await fetchState(search);
    return { entries, total, isCut: entries.length === MOST_LISTED && total > MOST_LISTED };
  };
  return list(signal, "Search hosts, games and addresses", load, {
    draw: ({ entries }, refresh) => records("Hosts", entries, (it) => `${it.game} ${it.address ?? it.name}`, {
      Game: (it) => it.title,
      Host: (it) => [h("bdi", {}, it.name), " ", !it.reachable && tag("behind a NAT")],
      Map: (it) => [it.map, it.mode].filter(Boolean).join(", "),
      Players: (it) => (it.max_players ? `${count(it.players)} of ${count(it.max_players)}` : count(it.players)),
      Address: moderates && ((it) => address(it.address)),
      Actions: moderates && ((it) => banButton(it, refresh)),
    }),
    whenEmpty: () => empty("No host found", "A host appears here once it has reported and answered its challenge."),
  });
}

/** @param {Visit} visit */
function negotiations({ me, signal }) {
  const moderates = isAtLeast(me, "moderator");
  /** @param {string} search */
  const load = async (search) => among((await fetchState()).negotiations, search, (it) => [it.game, it.joiner, it.host, OUTCOMES[it.outcome][0]]);
  return list(signal, "Search games, addresses and outcomes", load, {
    draw: ({ entries }) => [records("Negotiations", entries, (it) => `${it.game} ${it.joiner} ${it.host}`, {
      Began: (it) => dateAndTime(it.began_at),
      Game: (it) => it.game,
      Joiner: moderates && ((it) => address(it.joiner)),
      Host: moderates && ((it) => address(it.host)),
      Way: (it) => it.route && ROUTES[it.route],
      Outcome: (it) => tag(OUTCOMES[it.outcome][0], OUTCOMES[it.outcome][1]),
    }), onlyTheLatest()],
    whenEmpty: () => empty("No negotiation yet", "Players negotiate when they join a host that is behind a NAT."),
  });
}

/** @param {Visit} visit */
const unknownGames = ({ signal }) => list(signal, "Search names", async (search) => among((await fetchState()).unknown_games, search, (it) => [it.name]), {
  draw: ({ entries }) => [
    h("p", { class: "muted" }, "To serve a game, load a public list with ", h("code", { class: "unbroken" }, "--gamespy-list"),
      ", or add the game to the configuration. A product is served already; list it under its game's products to give it that game's title."),
    records("Unknown games", entries, (it) => it.name, { Name: (it) => h("code", {}, it.name), "Asked for": (it) => count(it.count), Last: (it) => dateAndTime(it.asked_at) }),
    onlyTheLatest(),
  ],
  whenEmpty: () => empty("Nothing unknown", "Every game that has been asked for is known."),
});

const TABS = Object.entries({
  "": { label: "Hosts", draw: hosts },
  negotiations: { label: "Negotiations", draw: negotiations },
  unknown: { label: "Unknown games", draw: unknownGames },
});

/** @param {Visit} visit */
export async function gamespy(visit) {
  const [current = ""] = visit.path;
  const tab = TABS.find(([name]) => name === current)?.[1];
  if (!tab) return noSuchPage();
  const { enabled, known_games } = await fetchState();
  if (!enabled) return [heading("GameSpy", ""), empty("GameSpy's services are off", "Start rejoin with --gamespy to serve unpatched games.")];
  return [heading("GameSpy", `This server knows ${count(known_games)} games.`), tabs("GameSpy", "#/gamespy", TABS, current), (await tab.draw(visit)).element];
}
