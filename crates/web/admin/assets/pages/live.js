// The game as it is played: the map, the scoreboard, chat and mutes.

import { api, isAtLeast, watch } from "../api.js";
import { arena } from "../arena.js";
import { ask } from "../dialogs.js";
import { h, update } from "../dom.js";
import { clock, count, hasTeams } from "../format.js";
import { prompt } from "../forms.js";
import { among, list } from "../lists.js";
import { authorButton, chatHint, log, logLine } from "../log.js";
import { kickControls, playerDialog, readTerms, termFields } from "../sanctions.js";
import { records, scoreboard } from "../tables.js";
import { address, button, empty, rowButton } from "../widgets.js";

const MESSAGE = { maxlength: 118 };
/** @type {Record<string, string>} */
const ENDINGS = { blue_wins: "Blue wins", red_wins: "Red wins", draw: "A draw", over: "Game over", changing_map: "Changing map" };

/** @param {string} name @param {(done: string, action: object) => Promise<void>} act */
const banButton = (name, act) =>
  button("Ban…", () => ask(`Ban ${name}?`, termFields(), "Ban", (values) => act("Banned", { action: "ban", ...readTerms(values) })), { class: "danger" });

/** @param {string} path @param {Player} player */
function manage(path, player) {
  playerDialog(path, player.name, (act) => {
    const sent = h("p", { class: "notice good", role: "status" });
    /** @param {string} text */
    const message = (text) => api("POST", path, { action: "message", text }).then(() => update(sent, `Sent: ${text}`));
    const moves = Object.entries({ blue: "Blue", red: "Red", spectator: "Spectators" }).map(([team, label]) =>
      button(label, () => act("Moved", { action: "move", team }), { disabled: team === player.team }));
    return [
      h("p", { class: "row muted" }, `Slot ${player.slot}`, address(player.address), address(player.mac)),
      !player.is_bot && [prompt("A private message", "Send", message, MESSAGE), sent],
      h("div", { class: "row", role: "group", "aria-label": "Move to" }, h("span", { class: "muted" }, "Move to"), moves),
      kickControls((reason) => act("Kicked", { action: "kick", reason })),
      !player.is_bot && h("div", { class: "row" },
        player.is_muted ? button("Unmute", () => act("Unmuted", { action: "unmute" })) : button("Mute", () => act("Muted", { action: "mute" })),
        banButton(player.name, act)),
    ];
  });
}

/** @param {string} url @param {Author} author @param {Player[]} present */
function manageAuthor(url, { id, name, joined_ms }, present) {
  const [path, player] = [`${url}/players/${id}?joined_ms=${joined_ms}`, present.find((it) => it.id === id && it.name === name)];
  if (player) return manage(path, player);
  playerDialog(path, name, (act) => [
    h("p", { class: "muted" }, "They have left, or changed their name. A ban still hits the address that they played from."),
    h("div", { class: "row" }, banButton(name, act)),
  ]);
}

/** @param {Game} game */
const status = ({ map, game_type, scores, state, seconds_left }) => [
  h("h2", {}, map),
  hasTeams(game_type) && h("strong", {}, h("span", { class: "blue" }, `Blue ${count(scores[0])}`), " : ", h("span", { class: "red" }, `${count(scores[1])} Red`)),
  h("span", { class: "muted number" }, ENDINGS[state] ?? (seconds_left === null ? "No time limit" : clock(seconds_left))),
];

/** @param {SessionVisit} visit */
function mutes({ signal, url }) {
  /** @param {string} search */
  const load = async (search) => among(/** @type {SessionMute[]} */ ((await api("GET", `${url}/mutes`)).mutes), search, (it) => [it.name, it.address]);
  return list(signal, "Search mutes", load, {
    draw: ({ entries }, refresh) => entries.length > 0 && records("Mutes", entries, (it) => it.address, {
      Muted: (it) => it.name,
      Address: (it) => address(it.address),
      Actions: (it) => rowButton("Unmute", () => api("DELETE", `${url}/mutes/${encodeURIComponent(it.address)}`).then(refresh), { "aria-label": `Unmute ${it.name ?? it.address}` }),
    }),
  });
}

/** @param {SessionVisit} visit */
export async function live(visit) {
  const { me, url } = visit;
  const moderates = isAtLeast(me, "moderator");
  const [map, chat] = [arena(), log("Chat", "Nobody has said anything yet.")];
  const [bar, board] = [h("div", { class: "row between" }), h("div")];
  /** @type {Player[]} */
  let present = [];

  /** @type {Record<string, (player: Player) => Child>} */
  const columns = { Ping: (player) => (player.is_bot ? "–" : count(player.ping_ms)) };
  if (moderates) columns.Actions = (player) => button("⋯", () => manage(`${url}/players/${player.id}`, player), { class: "small", "aria-label": `Manage ${player.name}` });
  /** @param {Line} line */
  const drawLine = ({ at, kind, text, author }) => {
    if (!author || !moderates) return logLine(at, kind, text);
    const [speaker] = text.split(" : ");
    return logLine(at, kind, authorButton(speaker, () => manageAuthor(url, author, present)), text.slice(speaker.length));
  };
  // A row that moves between a press and its release would swallow the click.
  let isPressed = false;
  board.addEventListener("pointerdown", () => { isPressed = true; });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(() => { isPressed = false; }), { signal: visit.signal });

  watch(visit, ({ game, lines }) => {
    chat.add(lines.filter((line) => line.kind !== "console").map(drawLine));
    present = game?.players ?? [];
    if (!game) return;
    map.show(game);
    update(bar, status(game));
    if (!isPressed) update(board, present.length ? scoreboard(present, hasTeams(game.game_type), columns) : empty("Nobody is playing", "Bots can be added under Settings."));
  });
  const stopped = empty("This session is stopped", "Its settings are kept, and its port is closed.");
  const running = h("div", { class: "split" },
    h("div", { class: "stack" },
      h("section", { class: "card" }, bar, map.element),
      h("section", { class: "card" }, chat.element,
        moderates && prompt("Say to everybody", "Send", (text) => api("POST", `${url}/chat`, { text }), MESSAGE),
        chatHint(moderates))),
    h("div", { class: "stack" }, board, moderates && (await mutes(visit)).element));
  visit.follow((session) => {
    [stopped.hidden, running.hidden] = [session.running, !session.running];
  });
  return [stopped, running];
}
