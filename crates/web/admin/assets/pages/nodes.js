import { api, isAtLeast } from "../api.js";
import { askFirst } from "../dialogs.js";
import { h } from "../dom.js";
import { count, dateAndTime } from "../format.js";
import { among, list } from "../lists.js";
import { records } from "../tables.js";
import { address, button, empty, heading, tag } from "../widgets.js";

/** @returns {Promise<ClusterNode[]>} */
const fetchNodes = async () => (await api("GET", "/nodes")).nodes;

/** @param {ClusterNode} node */
function state(node) {
  if (!node.renewing) return tag("silent", "warn");
  return node.draining ? tag("draining", "warn") : tag("serving", "good");
}

/** @param {ClusterNode} node @param {() => Promise<void>} refresh */
async function drain(node, refresh) {
  const send = () => api("POST", `/nodes/${node.id}/drain`).then(refresh);
  if ((await fetchNodes()).some((other) => other.id !== node.id && other.renewing && !other.draining)) {
    askFirst(`Drain ${node.name}?`, "It takes no new players. Each stored session moves to another node when its match ends, and then the node stops.", "Drain", send);
  } else {
    const effect = "No other node can take over. Nobody can join any more, and once the matches end, every game, the lobby and this page stop until you start a node again.";
    askFirst(`Drain ${node.name}, the last node?`, effect, "Drain the last node", send);
  }
}

/** @param {Visit} visit */
export async function nodes({ me, signal }) {
  const { element } = await list(signal, "Search nodes and sessions", async (search) => among(await fetchNodes(), search, (it) => [it.name, it.public_address, ...it.sessions]), {
    draw: ({ entries }, refresh) => records("Nodes", entries, (it) => it.id, {
      Node: (it) => h("strong", {}, it.name),
      State: state,
      Address: (it) => address(it.public_address) ?? "Not set",
      Sessions: (it) => h("span", { class: "tags" }, it.sessions.map((id) => h("a", { class: "tag", href: `#/sessions/${id}`, "data-key": id }, id))),
      People: (it) => count(it.players),
      Version: (it) => it.version,
      Started: (it) => dateAndTime(it.started_at),
      Actions: isAtLeast(me, "owner") && ((it) => !it.draining && button("Drain", () => drain(it, refresh), { class: "small", "aria-label": `Drain ${it.name}` })),
    }),
    whenEmpty: () => empty("One machine", "This server keeps its data in SQLite. Servers that share a PostgreSQL database form a cluster, and show here."),
  });
  return [heading("Nodes", "Each session runs on one. Any of them answers for the lobby."), element];
}
