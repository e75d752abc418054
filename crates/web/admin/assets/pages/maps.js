import { api, isAtLeast, Refusal } from "../api.js";
import { ask, askFirst, tell } from "../dialogs.js";
import { h } from "../dom.js";
import { picture } from "../format.js";
import { field } from "../forms.js";
import { among, list } from "../lists.js";
import { button, empty, heading, tag, toast } from "../widgets.js";

const MAX_BYTES = 1 << 20;
const ORIGINS = { uploaded: "Uploaded", content: "From the content folder", built_in: "Built in" };

/** @returns {Promise<GameMap[]>} */
export const fetchMaps = async () => (await api("GET", "/maps")).maps;

/** @param {GameMap | string} map A name alone is a map that has gone missing. @param {Child[]} actions */
export function mapCard(map, ...actions) {
  const about = typeof map === "string"
    ? [h("h3", {}, map), h("div", { class: "tags" }, tag("Missing", "warn"))]
    : [
      h("img", { class: "thumb", src: picture(map.name, { checksum: map.checksum }), alt: "", loading: "lazy" }),
      h("div", {}, h("h3", {}, map.name), h("p", { class: "fine" }, `${map.width} × ${map.height}`, map.author && `, by ${map.author}`)),
      (!map.spawns || !map.has_flags) && h("div", { class: "tags" }, tag(map.spawns ? "No flags" : "Unplayable", "warn")),
    ];
  return h("article", { class: "card", "data-key": typeof map === "string" ? map : map.name }, about, h("div", { class: "row" }, actions));
}

/** @param {GameMap} map */
function announce({ name, warnings = [] }) {
  if (!warnings.length) return toast(`Uploaded ${name}.`);
  tell(`Uploaded ${name}`, [
    h("p", { class: "notice good" }, "The map is stored, and can be played."),
    h("p", {}, "Its author may want to look at this:"),
    h("ul", { class: "steps" }, warnings.map((warning) => h("li", {}, warning))),
  ]);
}

/** @param {() => Promise<void>} refresh */
export function uploadButton(refresh) {
  return button("Upload a map…", () => {
    const chooser = h("input", { type: "file", accept: ".bvm,.map", required: true });
    const hint = "A .bvm or .map file of up to 1 MiB. Its name, up to 15 characters, names the map and replaces any that has it.";
    ask("Upload a map", field("File", chooser, hint), "Upload", async () => {
      const [file] = chooser.files ?? [];
      if (file.size > MAX_BYTES) throw new Refusal(413, `${file.name} is over 1 MiB, which is more than any map needs`);
      announce(await api("PUT", `/maps/${encodeURIComponent(file.name)}`, file));
      await refresh();
    });
  });
}

/** @param {Visit} visit */
export async function maps({ me, signal }) {
  const isOwner = isAtLeast(me, "owner");
  /** @param {GameMap} map @param {() => Promise<void>} refresh */
  const deleteButton = ({ name }, refresh) => button("Delete…", () =>
    askFirst(`Delete ${name}?`, "It is gone for every session, but a match that is being played on it goes on.", "Delete", () => api("DELETE", `/maps/${encodeURIComponent(name)}`).then(refresh)),
  { class: "small danger", "aria-label": `Delete ${name}` });

  const all = await list(signal, "Search maps and authors", async (search) => among(await fetchMaps(), search, (it) => [it.name, it.author]), {
    draw: ({ entries }, refresh) => Object.entries(ORIGINS).map(([origin, title]) => {
      const cards = entries.filter((map) => map.origin === origin).map((map) => mapCard(map, isOwner && origin === "uploaded" && deleteButton(map, refresh)));
      return cards.length > 0 && h("section", { class: "stack", "data-key": origin }, h("h2", {}, title), h("div", { class: "cards maps" }, cards));
    }),
    whenEmpty: () => empty("No maps", "An owner can upload one."),
  });
  return [heading("Maps", "Any session can play these. Players download them as they join.", isOwner && uploadButton(all.refresh)), all.element];
}
