import { h, svg } from "./dom.js";

const WIDTH = 100;
const HEIGHT = 30;

/** Shows the latest figure over a small chart of its past.
 * @param {string} label @param {number[]} values Oldest first. @param {(value: number) => string} show */
export function tile(label, values, show) {
  const series = values.length > 1 ? values : [values[0] ?? 0, values[0] ?? 0];
  const peak = Math.max(...series);
  const points = series.map((value, index) => `${(WIDTH * index) / (series.length - 1)},${HEIGHT * (1 - value / (1.15 * peak || 1))}`).join(" ");
  return h("div", { class: "card tile" },
    h("span", { class: "muted" }, label),
    h("strong", {}, show(series.at(-1) ?? 0)),
    svg("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("polygon", { points: `0,${HEIGHT} ${points} ${WIDTH},${HEIGHT}` }),
      svg("polyline", { points })),
    h("span", { class: "fine" }, `Peak ${show(peak)}`));
}
