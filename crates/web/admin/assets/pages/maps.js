import { api, isAtLeast } from "../api.js";
import { fill, h } from "../dom.js";
import { picture } from "../format.js";
import { ask, button, field, heading, tag, toast } from "../widgets.js";

const MAX_BYTES = 1 << 20;

/** @param {GameMap | string} map A name alone is a map that has gone missing. @param {Child[]} actions */
export function mapCard(map, ...actions) {
  const about = typeof map === "string"
    ? [h("h3", {}, map), h("div", { class: "tags" }, tag("Missing", "warn"))]
    : [
      h("img", { class: "thumb", src: picture(map.name), alt: "", loading: "lazy" }),
      h("div", {}, h("h3", {}, map.name), h("p", { class: "fine" }, `${map.width} × ${map.height}`, map.author && `, by ${map.author}`)),
      (!map.spawns || !map.has_flags) && h("div", { class: "tags" }, tag(map.spawns ? "No flags" : "Unplayable", "warn")),
    ];
  return h("article", { class: "card" }, about, h("div", { class: "row" }, actions));
}

/** @param {() => Promise<void>} refresh */
export function uploadButton(refresh) {
  return button("Upload a map…", () => {
    const chooser = h("input", { type: "file", accept: ".bvm,.map", required: true });
    const hint = "A .bvm or .map file of up to 1 MiB. Its name, up to 15 characters, names the map and replaces any that has it.";
    ask("Upload a map", field("File", chooser, hint), "Upload", async () => {
      const [file] = chooser.files ?? [];
      if (file.size > MAX_BYTES) throw new Error(`${file.name} is over 1 MiB, which is more than any map needs.`);
      /** @type {GameMap} */
      const map = await api("PUT", `/maps/${encodeURIComponent(file.name)}`, file);
      toast(`Uploaded ${map.name}.`);
      for (const warning of map.warnings ?? []) toast(`${map.name}: ${warning}`, true);
      await refresh();
    });
  });
}

/** @param {Visit} visit */
export async function maps({ me }) {
  const isOwner = isAtLeast(me, "owner");
  const groups = h("div", { class: "stack" });
  /** @param {GameMap} map */
  const remove = ({ name }) => ask(`Delete ${name}?`, h("p", {}, "It is gone for every session."), "Delete", () =>
    api("DELETE", `/maps/${encodeURIComponent(name)}`).then(refresh));

  async function refresh() {
    /** @type {{maps: GameMap[]}} */
    const { maps } = await api("GET", "/maps");
    fill(groups, Object.entries({ uploaded: "Uploaded", content: "From the content folder", built_in: "Built in" }).map(([origin, title]) => {
      const cards = maps.filter((map) => map.origin === origin).map((map) => mapCard(map,
        isOwner && origin === "uploaded" && button("Delete…", () => remove(map), { class: "small danger", "aria-label": `Delete ${map.name}` })));
      return cards.length > 0 && [h("h2", {}, title), h("div", { class: "cards maps" }, cards)];
    }));
  }
  await refresh();
  return [heading("Maps", "Any session can play these. Players download them as they join.", isOwner && uploadButton(refresh)), groups];
}
