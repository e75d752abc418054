import { api, isAtLeast, keepFresh } from "../api.js";
import { drawer, h } from "../dom.js";
import { dateAndTime } from "../format.js";
import { ask, button, empty, heading, records } from "../widgets.js";

/** @param {ClusterNode} node */
function state(node) {
  if (!node.renewing) return h("span", { class: "tag warn" }, "silent");
  return node.draining ? h("span", { class: "tag warn" }, "draining") : h("span", { class: "tag good" }, "serving");
}

/** @param {Visit} visit */
export async function nodes({ me, signal }) {
  const list = h("div", { class: "stack" });

  /** @param {ClusterNode} node */
  function drain(node) {
    const effect = "It takes no new players. Each stored session moves to another node when its match ends, and then the node stops.";
    ask(`Drain ${node.name}?`, h("p", {}, effect), "Drain", () => api("POST", `/nodes/${node.id}/drain`).then(refresh));
  }
  /** @param {ClusterNode} node */
  const row = (node) => [
    h("strong", {}, node.name), state(node), node.public_address ?? "Not set",
    h("span", { class: "tags" }, node.sessions.map((id) => h("a", { class: "tag", href: `#/sessions/${id}` }, id))),
    String(node.players), node.version, dateAndTime(node.started_at),
    isAtLeast(me, "owner") && !node.draining && button("Drain", () => drain(node), { class: "small", "aria-label": `Drain ${node.name}`, "data-key": node.id }),
  ];
  const show = drawer(list, (/** @type {ClusterNode[]} */ all) =>
    all.length
      ? records(["Node", "State", "Public address", "Sessions", "People", "Version", "Started", "Actions"], all.map(row))
      : empty("One machine", "This server keeps its data in SQLite. Servers that share a PostgreSQL database form a cluster, and show here."));
  async function refresh() {
    /** @type {ClusterNode[]} */
    const all = (await api("GET", "/nodes")).nodes;
    // Behind a load balancer, which node answered changes with each request.
    show(all.map((node) => ({ ...node, is_this: false })));
  }
  await keepFresh(signal, refresh);
  return [heading("Nodes", "Each session runs on one. Any of them answers for the lobby."), list];
}
