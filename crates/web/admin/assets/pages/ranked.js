// A title's ranked matches, to count or to void.

import { api, isAtLeast } from "../api.js";
import { h } from "../dom.js";
import { count, dateAndTime } from "../format.js";
import { inPages, linkToAll, list, onlyOne } from "../lists.js";
import { records } from "../tables.js";
import { empty, rowButton, tag } from "../widgets.js";

const MOODS = { counted: "good", held: "warn", void: "" };

/** @param {TitleVisit} visit @param {"held" | ""} standing Empty for all. */
export async function ranked({ url, me, signal, path: [title, , only] }, standing) {
  /** @type {string[]} */
  let measures = [];
  /** @param {{measures: string[], matches: RankedMatch[]}} page */
  const matchesOf = (page) => {
    measures = page.measures;
    return page.matches;
  };
  /** @param {RankedMatch} match */
  const idOf = (match) => match.id;
  /** @param {RankedMatch["scores"][number]} player */
  const points = (player) => measures.map((measure, i) => `${i ? `${measure} ` : ""}${count(Number(player[measure]))}`).join(", ");
  /** @param {RankedMatch} match @param {string} label @param {RankedMatch["standing"]} wanted @param {() => Promise<void>} refresh */
  const ruling = (match, label, wanted, refresh) => match.standing !== wanted && rowButton(label,
    () => api("PUT", `${url}/matches/${match.id}`, { standing: wanted, was: match.standing }).finally(refresh), { "aria-label": `${label} match ${match.id}` });

  const load = only ? onlyOne(`${url}/matches`, matchesOf, idOf, only) : inPages(`${url}/matches${standing && `?standing=${standing}`}`, matchesOf, idOf);
  const { element } = await list(signal, "Search players", load, {
    draw: ({ entries }, refresh) => records("Ranked matches", entries, idOf, {
      Match: idOf,
      Played: (it) => dateAndTime(it.played_at),
      Level: (it) => [it.level, " ", h("code", { class: "unbroken" }, it.mode)],
      Scores: (it) => it.scores.map((player) => h("div", {}, h("bdi", { class: "name" }, player.name), ` (profile ${player.profile_id}): ${points(player)}`)),
      Standing: (it) => tag(it.standing, MOODS[it.standing]),
      Actions: isAtLeast(me, "moderator") && ((it) => [ruling(it, "Count", "counted", refresh), ruling(it, "Void", "void", refresh)]),
    }),
    whenEmpty: () => {
      if (only) return empty("No such match", "Its players' profiles may have been deleted.");
      return standing ? empty("Nothing to review", "A record that is far above the last one waits here.") : empty("No ranked matches yet", "A match is ranked when two profiles confirm it.");
    },
  });
  return [element, only && linkToAll("ranked matches", `#/lobby/${title}/matches`)];
}
