// A title's ranked matches, to count or to void.

import { api, isAtLeast, keepFresh } from "../api.js";
import { h } from "../dom.js";
import { dateAndTime } from "../format.js";
import { empty, history, records, rowButton, tag } from "../widgets.js";

const MOODS = { counted: "good", held: "warn", void: "" };

/** @param {TitleVisit} visit @param {"held" | ""} only */
export async function ranked({ url, me, signal }, only) {
  /** @type {string[]} */
  let measures = [];
  /** @param {RankedMatch["scores"][number]} player */
  const points = (player) => measures.map((measure, i) => `${i ? `${measure} ` : ""}${player[measure].toLocaleString()}`).join(", ");
  /** @param {RankedMatch} match */
  const row = (match) => {
    /** @param {string} label @param {RankedMatch["standing"]} standing */
    const ruling = (label, standing) => match.standing !== standing && rowButton(label, async () => {
      try {
        await api("PUT", `${url}/matches/${match.id}`, { standing, was: match.standing });
        match.standing = standing;
      } finally {
        await list.refresh();
      }
    }, { "aria-label": `${label} match ${match.id}`, "data-key": `${label}-${match.id}` });
    return [
      dateAndTime(match.played_at), `${match.level}, ${match.mode}`,
      h("div", {}, match.scores.map((player) => h("div", {}, `${player.name} (profile ${player.profile_id}): ${points(player)}`))),
      tag(match.standing, MOODS[match.standing]),
      isAtLeast(me, "moderator") && [ruling("Count", "counted"), " ", ruling("Void", "void")],
    ];
  };
  const list = history(
    async (query) => {
      const page = await api("GET", `${url}/matches${query}${only && `&standing=${only}`}`);
      measures = page.measures;
      return /** @type {RankedMatch[]} */ (page.matches);
    },
    (all) => {
      if (all.length) return records(["Played", "Level", "Scores", "Standing", "Actions"], all.map(row));
      return only ? empty("Nothing to review", "A record that is far above the last one waits here.") : empty("No ranked matches yet", "A match is ranked when two profiles confirm it.");
    });
  await keepFresh(signal, list.refresh);
  return list.element;
}
