// The live top-down map. One unit is one cell; the game's y points up and the picture's down.

import { fill, svg } from "./dom.js";
import { hasTeams } from "./format.js";

const RADIUS = 0.36;

/** @param {Player} player */
function babo(player) {
  const gun = svg("line", { class: "gun", x2: 0.6 });
  const life = svg("rect", { class: "life", x: -0.4, y: 0.48, height: 0.1 });
  const name = svg("text", { y: -0.55 });
  const element = svg("g", { "data-player": player.id }, gun, svg("circle", { class: "body", r: RADIUS }), life, name);
  return { element, gun, life, name };
}

export function arena() {
  const floor = svg("image");
  const [effects, players, flags] = [svg("g"), svg("g"), svg("g")];
  const element = svg("svg", { class: "arena", role: "img", "aria-label": "The game from above" }, floor, effects, players, flags);
  /** The babos are kept from frame to frame, so that they glide. @type {Map<number, ReturnType<typeof babo>>} */
  const babos = new Map();

  /** @param {Game} game */
  function show(game) {
    const [width, height] = game.size;
    if (floor.getAttribute("href") !== game.picture) {
      element.setAttribute("viewBox", `0 0 ${width} ${height}`);
      players.setAttribute("font-size", String(Math.max(width, height * 1.3) / 52));
      for (const [name, value] of Object.entries({ href: game.picture, width, height })) floor.setAttribute(name, String(value));
    }

    fill(effects,
      game.shots.map(([from, to]) => svg("line", { class: "shot", x1: from[0], y1: height - from[1], x2: to[0], y2: height - to[1] })),
      game.projectiles.map(({ kind, at }) => svg("circle", { class: `projectile ${kind}`, cx: at[0], cy: height - at[1], r: kind === "flame" ? 0.25 : 0.13 })));
    fill(flags, game.flags.map(({ at }, side) =>
      svg("path", { class: `flag ${side ? "red" : "blue"}`, d: `M${at[0]} ${height - at[1]}v-1l.8 .28-.8 .28` })));

    for (const [id, { element }] of babos) {
      if (game.players.some((player) => player.id === id && player.body)) continue;
      element.remove();
      babos.delete(id);
    }
    for (const player of game.players) {
      if (!player.body) continue;
      const { at, aim, life } = player.body;
      const drawn = babos.get(player.id) ?? babo(player);
      drawn.element.setAttribute("class", `moving ${hasTeams(game.game_type) ? player.team : ""}`);
      drawn.element.style.transform = `translate(${at[0]}px, ${height - at[1]}px)`;
      drawn.gun.style.transform = `rotate(${Math.atan2(at[1] - aim[1], aim[0] - at[0])}rad)`;
      drawn.life.setAttribute("width", String(0.8 * Math.min(life, 1)));
      drawn.name.textContent = player.is_bot ? player.name.replace("[bot] ", "") : player.name;
      if (!babos.has(player.id)) players.append(drawn.element);
      babos.set(player.id, drawn);
    }
  }
  return { element, show };
}
