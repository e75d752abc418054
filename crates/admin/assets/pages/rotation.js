// Which maps a session plays.

import { api, isAtLeast } from "../api.js";
import { fill, h } from "../dom.js";
import { button, toast } from "../widgets.js";
import { mapCard, uploadButton } from "./maps.js";

/** @param {SessionVisit} visit */
export async function rotation({ me, session, url }) {
  const isOwner = isAtLeast(me, "owner");
  const element = h("div", { class: "stack" });
  let listed = session.rotation;
  /** @type {GameMap[]} */
  let library = [];

  /** @param {string[]} names */
  const save = async (names) => {
    listed = (await api("PATCH", url, { rotation: names })).rotation;
    draw();
  };
  /** @param {string} map */
  const play = async (map) => {
    await api("POST", `${url}/map`, { map });
    toast(`${map} starts in ten seconds.`);
  };
  /** @param {string} label @param {string} description @param {() => unknown} act @param {boolean} [disabled] */
  const action = (label, description, act, disabled = false) =>
    button(label, act, { class: "small", "aria-label": description, "data-key": description, disabled });
  /** @param {string} name */
  const playButton = (name) => session.running && isAtLeast(me, "moderator") && action("Play", `Play ${name} now`, () => play(name));

  /** @param {string} name @param {number} index */
  function entry(name, index) {
    const others = listed.toSpliced(index, 1);
    return mapCard(library.find((map) => map.name === name) ?? name, playButton(name), isOwner && [
      action("←", `Move ${name} earlier`, () => save(others.toSpliced(index - 1, 0, name)), index === 0),
      action("✕", `Remove ${name}`, () => save(others), !others.length),
    ]);
  }

  function draw() {
    const spare = library.filter((map) => map.spawns && !listed.includes(map.name));
    fill(element,
      h("p", { class: "fine" }, "The next map is the one that has waited longest, among those whose size suits the number of players."),
      h("section", { class: "cards maps", "aria-label": "Rotation" }, listed.map(entry)),
      h("div", { class: "row between" }, h("h2", {}, "Other maps"), isOwner && uploadButton(load)),
      h("section", { class: "cards maps", "aria-label": "Other maps" }, spare.map((map) =>
        mapCard(map, playButton(map.name), isOwner && action("Add", `Add ${map.name}`, () => save([...listed, map.name]))))),
      !spare.length && h("p", { class: "muted" }, "Every map is in the rotation."));
  }

  async function load() {
    library = (await api("GET", "/maps")).maps;
    draw();
  }
  await load();
  return element;
}
