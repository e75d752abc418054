// Finished matches, and what operators decide about them.

import { api, isAtLeast } from "../api.js";
import { askFirst } from "../dialogs.js";
import { h } from "../dom.js";
import { clock, count, dateAndTime, GAME_TYPES, hasTeams, picture } from "../format.js";
import { inPages, linkToAll, list, onlyOne } from "../lists.js";
import { scoreboard } from "../tables.js";
import { address, button, empty, heading, rowButton, tag } from "../widgets.js";

/** @typedef {{id: number, session_name: string, map: string, game_type: GameType, ended_at: number, seconds: number,
 *   scores: Point, team_names: [string, string] | null, interrupted: boolean, is_public: boolean, is_void: boolean,
 *   has_demo: boolean, is_demo_kept: boolean, players: Scorer[]}} Match */

/** @param {Match} match */
function result({ game_type, interrupted, scores: [blue, red], team_names, players }) {
  if (interrupted) return hasTeams(game_type) ? `Interrupted at ${count(blue)} : ${count(red)}` : "Interrupted";
  if (!hasTeams(game_type)) return `${players[0]?.name} led with ${count(players[0]?.score ?? 0)}`;
  const winner = (team_names ?? ["Blue", "Red"])[blue > red ? 0 : 1];
  return `${blue === red ? "A draw," : `${winner} won`} ${count(Math.max(blue, red))} : ${count(Math.min(blue, red))}`;
}

/** @param {Match} match */
const links = ({ id, is_public, has_demo }) => [
  is_public && h("a", { class: "button small", href: `matches/${id}`, "data-key": "page" }, "Public page"),
  has_demo && h("a", { class: "button small", href: `play?watch=${id}&admin=1`, "data-key": "watch" }, "Watch"),
  has_demo && h("a", { class: "button small", href: `admin/api/matches/${id}/demo`, download: true, "data-key": "demo" }, "Download the demo"),
];

/** @param {Match} match @param {Me} me @param {() => Promise<void>} refresh */
function rulings({ id, is_public, is_void, has_demo, is_demo_kept }, me, refresh) {
  /** @param {string} method @param {string} part @param {object} [body] */
  const change = (method, part, body) => () => api(method, `/matches/${id}${part}`, body).finally(refresh);
  /** @param {string} label @param {string} question @param {string} effect @param {() => unknown} act @param {string} look */
  const asking = (label, question, effect, act, look = "small danger") => button(label, () => askFirst(question, effect, label, act), { class: look });
  return [
    isAtLeast(me, "moderator") && [
      rowButton(is_void ? "Count again" : "Void", change("PATCH", "", { is_void: !is_void }), { "data-key": "void" }),
      is_public
        ? rowButton("Hide", change("PATCH", "", { is_public: false }), {})
        : asking("Publish", `Publish match ${id}?`, "Anybody will see its players' names and figures, and its demo with the chat in it. Its players may have taken the game for a private one.", change("PATCH", "", { is_public: true }), "small"),
      has_demo && rowButton(is_demo_kept ? "Release the demo" : "Keep the demo", change(is_demo_kept ? "DELETE" : "PUT", "/demo/kept"), { "data-key": "keep" }),
    ],
    isAtLeast(me, "owner") && [
      has_demo && asking("Delete the demo", `Delete the demo of match ${id}?`, "The match stays, and nobody can watch it any more. This cannot be undone.", change("DELETE", "/demo")),
      asking("Delete the match", `Delete match ${id}?`, "Its demo goes too, and ratings become what they would be without it. Unlike voiding, this cannot be undone.", change("DELETE", "")),
    ],
  ];
}

/** @param {Match} match @param {Me} me @param {() => Promise<void>} refresh */
const entry = (match, me, refresh) =>
  h("details", { class: "card match", "data-key": match.id },
    h("summary", {},
      h("img", { class: "thumb", src: picture(match.map), alt: "", loading: "lazy" }),
      h("span", { class: "field" },
        h("strong", {}, `${match.session_name}: ${result(match)}`),
        h("span", { class: "fine" }, [GAME_TYPES[match.game_type], match.map, clock(match.seconds), dateAndTime(match.ended_at)].join(" · ")),
        h("span", { class: "tags" }, !match.is_public && tag("not public"), match.is_void && tag("void", "warn"), match.is_demo_kept && tag("demo kept", "good")))),
    scoreboard(match.players, hasTeams(match.game_type), isAtLeast(me, "moderator") ? { Address: (player) => address(player.address) } : {}),
    h("div", { class: "row" }, links(match), rulings(match, me, refresh)));

/** @param {Visit} visit */
export async function matches({ me, signal, path: [only] }) {
  /** @param {{matches: Match[]}} page */
  const matchesOf = (page) => page.matches;
  /** @param {Match} match */
  const idOf = (match) => match.id;
  const load = only ? onlyOne("/matches", matchesOf, idOf, only) : inPages("/matches", matchesOf, idOf);
  const { element } = await list(signal, "Search games, maps and players", load, {
    draw: ({ entries }, refresh) => entries.map((match) => entry(match, me, refresh)),
    whenEmpty: () => (only ? empty("No such match", "It may have been deleted.") : empty("No matches yet", "Each game appears here when it ends.")),
  });
  return [heading("Matches", "Open one for its scoreboard and its demo, or to void, hide or delete it."), element, only && linkToAll("matches", "#/matches")];
}
