import { isAtLeast } from "../api.js";
import { h } from "../dom.js";
import { clock, count, dateAndTime, GAME_TYPES, hasTeams, picture } from "../format.js";
import { inPages, list } from "../lists.js";
import { scoreboard } from "../tables.js";
import { address, empty, heading } from "../widgets.js";

/** @typedef {{id: number, session_name: string, map: string, game_type: GameType, ended_at: number, seconds: number,
 *   scores: Point, interrupted: boolean, has_demo: boolean, players: Scorer[]}} Match */

/** @param {Match} match */
function result({ game_type, interrupted, scores: [blue, red], players }) {
  if (interrupted) return hasTeams(game_type) ? `Interrupted at ${count(blue)} : ${count(red)}` : "Interrupted";
  if (!hasTeams(game_type)) return `${players[0]?.name} led with ${count(players[0]?.score ?? 0)}`;
  return `${blue === red ? "A draw," : `${blue > red ? "Blue" : "Red"} won`} ${count(Math.max(blue, red))} : ${count(Math.min(blue, red))}`;
}

/** @param {Match} match @param {Me} me */
const entry = (match, me) =>
  h("details", { class: "card match", "data-key": match.id },
    h("summary", {},
      h("img", { class: "thumb", src: picture(match.map), alt: "", loading: "lazy" }),
      h("span", { class: "field" },
        h("strong", {}, `${match.session_name}: ${result(match)}`),
        h("span", { class: "fine" }, [GAME_TYPES[match.game_type], match.map, clock(match.seconds), dateAndTime(match.ended_at)].join(" · ")))),
    scoreboard(match.players, hasTeams(match.game_type), isAtLeast(me, "moderator") ? { Address: (player) => address(player.address) } : {}),
    match.has_demo && h("a", { class: "button small", href: `admin/api/matches/${match.id}/demo`, download: true }, "Download the demo"));

/** @param {Visit} visit */
export async function matches({ me, signal }) {
  const load = inPages("/matches", (page) => /** @type {Match[]} */ (page.matches), (it) => it.id);
  const { element } = await list(signal, "Search games, maps and players", load, {
    draw: ({ entries }) => entries.map((match) => entry(match, me)),
    whenEmpty: () => empty("No matches yet", "Each game appears here when it ends."),
  });
  return [heading("Matches", ["Open one for its scoreboard and its demo, which ", h("code", { class: "unbroken" }, "rejoin bv2 replay"), " plays back."]), element];
}
