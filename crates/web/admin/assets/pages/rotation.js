// Which maps a session plays.

import { api, isAtLeast, keepFresh } from "../api.js";
import { drawer, h } from "../dom.js";
import { button, rowButton, toast } from "../widgets.js";
import { mapCard, uploadButton } from "./maps.js";

/** @param {SessionVisit} visit */
export async function rotation({ me, session, signal, url }) {
  const isOwner = isAtLeast(me, "owner");
  const element = h("div", { class: "stack" });
  let listed = session.rotation;
  /** @type {GameMap[]} */
  let library = [];

  let lastStep = Promise.resolve();
  /** Loads the rotation as it is now, and applies `change` to that. Steps wait for each other, so none undoes another.
   * @param {(names: string[]) => string[]} [change] */
  const sync = (change) => {
    const step = async () => {
      listed = (await api("GET", url)).rotation;
      try {
        if (change) listed = (await api("PATCH", url, { rotation: change(listed), was: { rotation: listed } })).rotation;
      } finally {
        draw([listed, library]);
      }
    };
    lastStep = lastStep.then(step, step);
    return lastStep;
  };
  /** @param {string} map */
  const play = async (map) => {
    await api("POST", `${url}/map`, { map });
    toast(`${map} starts in ten seconds.`);
  };
  /** @param {string} description @param {boolean} [disabled] */
  const named = (description, disabled = false) => ({ class: "small", "aria-label": description, "data-key": description, disabled });
  /** @param {string} name */
  const playButton = (name) => session.running && isAtLeast(me, "moderator") && button("Play", () => play(name), named(`Play ${name} now`));

  /** @param {string} name @param {number} index */
  function entry(name, index) {
    /** @param {string[]} names */
    const without = (names) => names.filter((other) => other !== name);
    /** @param {string[]} names */
    const earlier = (names) => (names.indexOf(name) > 0 ? without(names).toSpliced(names.indexOf(name) - 1, 0, name) : names);
    return mapCard(library.find((map) => map.name === name) ?? name, playButton(name), isOwner && [
      button("←", () => sync(earlier), named(`Move ${name} earlier`, index === 0)),
      rowButton("✕", () => sync(without), named(`Remove ${name}`, listed.length === 1)),
    ]);
  }

  /** @param {GameMap} map */
  const offer = (map) => mapCard(map, playButton(map.name),
    isOwner && button("Add", () => sync((names) => [...new Set([...names, map.name])]), named(`Add ${map.name}`)));
  const draw = drawer(element, () => {
    const spare = library.filter((map) => map.spawns && !listed.includes(map.name));
    return [
      h("p", { class: "fine" }, session.script
        ? "A script's next map is the one that has waited longest, among those whose size suits the number of players."
        : "The maps are played in this order."),
      h("section", { class: "cards maps", "aria-label": "Rotation" }, listed.map(entry)),
      h("div", { class: "row between" }, h("h2", {}, "Other maps"), isOwner && uploadButton(load)),
      h("section", { class: "cards maps", "aria-label": "Other maps" }, spare.map(offer)),
      !spare.length && h("p", { class: "muted" }, "Every map is in the rotation."),
    ];
  });

  async function load() {
    library = (await api("GET", "/maps")).maps;
    await sync();
  }
  await load();
  await keepFresh(signal, () => sync());
  return element;
}
