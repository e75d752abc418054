// Which maps a session plays.

import { api, isAtLeast } from "../api.js";
import { h, update } from "../dom.js";
import { among, list } from "../lists.js";
import { button, rowButton, toast } from "../widgets.js";
import { fetchMaps, mapCard, uploadButton } from "./maps.js";

/** @param {string} description @param {boolean} [isOff] */
const named = (description, isOff = false) => ({ class: "small", "aria-label": description, "aria-disabled": isOff && "true" });

/** @param {SessionVisit} visit */
export async function rotation({ me, session: { script }, signal, url }) {
  const isOwner = isAtLeast(me, "owner");
  const listed = h("section", { class: "cards maps", "aria-label": "Rotation" });

  /** @type {Promise<unknown>} */
  let lastStep = Promise.resolve();
  /** Applies `change` to the rotation as it is now. Steps wait for each other, so none undoes another.
   * @param {(names: string[]) => string[]} change */
  const edit = (change) => {
    const step = async () => {
      const { rotation: was } = await api("GET", url);
      await api("PATCH", url, { rotation: change(was), was: { rotation: was } }).finally(others.refresh);
    };
    lastStep = lastStep.then(step, step);
    return lastStep;
  };
  /** @param {string} map @param {Session} session */
  const playButton = (map, session) => session.running && isAtLeast(me, "moderator") &&
    button("Play", () => api("POST", `${url}/map`, { map }).then(() => toast(`${map} starts in ten seconds.`)), named(`Play ${map} now`));

  /** @param {string} name @param {string[]} all */
  function orderButtons(name, all) {
    /** @param {string[]} names */
    const without = (names) => names.filter((other) => other !== name);
    /** @param {string[]} names */
    const earlier = (names) => (names.indexOf(name) > 0 ? without(names).toSpliced(names.indexOf(name) - 1, 0, name) : names);
    return [button("←", () => edit(earlier), named(`Move ${name} earlier`, all[0] === name)), rowButton("✕", () => edit(without), named(`Remove ${name}`, all.length === 1))];
  }

  /** @param {string} search */
  const load = async (search) => {
    const [library, session] = await Promise.all([fetchMaps(), /** @type {Promise<Session>} */ (api("GET", url))]);
    const spare = library.filter((map) => map.spawns && !session.rotation.includes(map.name));
    return { ...among(spare, search, (map) => [map.name, map.author]), library, session };
  };
  const others = await list(signal, "Search other maps", load, {
    draw: ({ entries, library, session }) => {
      update(listed, session.rotation.map((name) =>
        mapCard(library.find((map) => map.name === name) ?? name, playButton(name, session), isOwner && orderButtons(name, session.rotation))));
      const cards = entries.map((map) => mapCard(map, playButton(map.name, session),
        isOwner && button("Add", () => edit((names) => [...new Set([...names, map.name])]), named(`Add ${map.name}`))));
      return cards.length ? h("section", { class: "cards maps", "aria-label": "Other maps" }, cards) : h("p", { class: "muted" }, "No other map was found.");
    },
  });
  return [
    h("p", { class: "fine" }, script
      ? "A script's next map is the one that has waited longest, among those whose size suits the number of players."
      : "The maps are played in this order."),
    listed,
    h("div", { class: "row between" }, h("h2", {}, "Other maps"), isOwner && uploadButton(others.refresh)),
    others.element,
  ];
}
