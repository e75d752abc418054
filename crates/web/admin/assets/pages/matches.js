import { api, isAtLeast, keepFresh } from "../api.js";
import { h } from "../dom.js";
import { clock, dateAndTime, GAME_TYPES, hasTeams, picture } from "../format.js";
import { empty, heading, history, scoreboard } from "../widgets.js";

/** @param {Match} match */
function result({ game_type, interrupted, scores: [blue, red], players }) {
  if (interrupted) return hasTeams(game_type) ? `Interrupted at ${blue} : ${red}` : "Interrupted";
  if (!hasTeams(game_type)) return `${players[0]?.name} led with ${players[0]?.score}`;
  return blue === red ? `A draw, ${blue} : ${red}` : `${blue > red ? "Blue" : "Red"} won ${Math.max(blue, red)} : ${Math.min(blue, red)}`;
}

/** @param {Match} match @param {Me} me */
const entry = (match, me) =>
  h("details", { class: "card match" },
    h("summary", { "data-key": match.id },
      h("img", { class: "thumb", src: picture(match.map), alt: "", loading: "lazy" }),
      h("span", {},
        h("h3", {}, result(match)),
        h("span", { class: "fine" }, [GAME_TYPES[match.game_type], match.map, match.session, clock(match.seconds), dateAndTime(match.ended_at)].join(" · "))),
      match.has_demo && h("a", { class: "button small", href: `admin/api/matches/${match.id}/demo`, download: true }, "Demo")),
    h("div", { class: "card flush" },
      scoreboard(match.players, hasTeams(match.game_type), isAtLeast(me, "moderator") ? { Address: (player) => player.address } : {})));

/** @param {Visit} visit */
export async function matches({ me, signal }) {
  /** The cards are kept, so that a new match does not close those that are open. @type {Map<number, HTMLElement>} */
  const drawn = new Map();
  const list = history(
    async (query) => /** @type {Match[]} */ ((await api("GET", `/matches${query}`)).matches),
    (all) => {
      for (const match of all) drawn.set(match.id, drawn.get(match.id) ?? entry(match, me));
      return all.length ? all.map(({ id }) => drawn.get(id)) : empty("No matches yet", "Each game appears here when it ends.");
    });
  await keepFresh(signal, list.refresh);
  return [heading("Matches", ["Open one for its scoreboard. ", h("code", {}, "rejoin bv2 replay"), " plays a demo back."]), list.element];
}
