// The game as it is played: the map, the scoreboard and chat.

import { api, isAtLeast, watch } from "../api.js";
import { arena } from "../arena.js";
import { drawer, h } from "../dom.js";
import { clock, hasTeams } from "../format.js";
import { ask, button, empty, log, prompt, scoreboard } from "../widgets.js";
import { banFields, kickControls, playerDialog, readBan } from "./bans.js";

const MESSAGE = { maxlength: 118 };
/** @type {Record<string, string>} */
const ENDINGS = { blue_wins: "Blue wins", red_wins: "Red wins", draw: "A draw", over: "Game over", changing_map: "Changing map" };

/** @param {string} url @param {Player} player */
function manage(url, player) {
  playerDialog(url, player, (act, close) => {
    const ban = () => ask(`Ban ${player.name}?`, banFields(), "Ban", (values) => act("Banned", { action: "ban", ...readBan(values) }));
    const moves = Object.entries({ blue: "Blue", red: "Red", spectator: "Spectators" }).map(([team, label]) =>
      button(label, () => act("Moved", { action: "move", team }), { disabled: team === player.team }));
    return [
      h("p", { class: "muted" }, [`Slot ${player.slot}`, player.address, player.mac].filter(Boolean).join(" · ")),
      !player.is_bot && prompt("A private message", "Send", (text) => act("Messaged", { action: "message", text }), MESSAGE),
      h("div", { class: "row", role: "group", "aria-label": "Move to" }, h("span", { class: "muted" }, "Move to"), moves),
      kickControls((reason) => act("Kicked", { action: "kick", reason })),
      h("div", { class: "row between" },
        h("div", { class: "row" },
          !player.is_bot && button(player.is_muted ? "Unmute" : "Mute", () => act(player.is_muted ? "Unmuted" : "Muted", { action: player.is_muted ? "unmute" : "mute" })),
          !player.is_bot && button("Ban…", ban, { class: "danger" })),
        button("Close", close)),
    ];
  });
}

/** @param {Pick<Game, "map" | "game_type" | "scores" | "state" | "seconds_left">} game */
const status = ({ map, game_type, scores, state, seconds_left }) => [
  h("h2", {}, map),
  hasTeams(game_type) && h("strong", {}, h("span", { class: "blue" }, `Blue ${scores[0]}`), " : ", h("span", { class: "red" }, `${scores[1]} Red`)),
  h("span", { class: "muted number" }, ENDINGS[state] ?? (seconds_left === null ? "No time limit" : clock(seconds_left))),
];

/** @param {SessionVisit} visit */
export function live(visit) {
  const { me, session, url } = visit;
  if (!session.running) return empty("This session is stopped", "Its settings are kept, and its port is closed.");
  const moderates = isAtLeast(me, "moderator");
  const [map, chat] = [arena(), log("Chat", "Nobody has said anything yet.")];
  const [bar, board] = [h("div", { class: "row between" }), h("div", { class: "card flush" })];

  /** @type {Record<string, (player: Player) => Child>} */
  const columns = { Ping: (player) => (player.is_bot ? "–" : `${player.ping_ms}${player.is_muted ? ", muted" : ""}`) };
  if (moderates) {
    columns.Actions = (player) => button("⋯", () => manage(url, player), {
      class: "small", "aria-label": `Manage ${player.name}`, "data-key": `player-${player.id}`,
    });
  }
  const showStatus = drawer(bar, status);
  const showBoard = drawer(board, (/** @type {[GameType, Player[]]} */ [type, players]) =>
    players.length ? scoreboard(players, hasTeams(type), columns) : h("div", { class: "empty stack" }, h("p", {}, "Nobody is playing. Bots can be added under Settings.")));
  // A row that is redrawn between a press and its release would swallow the click.
  let isPressed = false;
  board.addEventListener("pointerdown", () => { isPressed = true; });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(() => { isPressed = false; }), { signal: visit.signal });

  watch(visit, ({ game, lines }) => {
    chat.add(lines.filter((line) => line.kind !== "console"));
    if (!game) return;
    map.show(game);
    showStatus({ map: game.map, game_type: game.game_type, scores: game.scores, state: game.state, seconds_left: game.seconds_left });
    if (!isPressed) showBoard([game.game_type, game.players.map((player) => ({ ...player, body: null }))]);
  });
  return h("div", { class: "split" },
    h("div", { class: "stack" },
      h("section", { class: "card" }, bar, map.element),
      h("section", { class: "card" }, chat.element,
        moderates && prompt("Say to everybody", "Send", (text) => api("POST", `${url}/chat`, { text }), MESSAGE))),
    board);
}
