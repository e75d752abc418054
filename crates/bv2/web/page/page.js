// The page's address, title and console.

/** Returns a parameter of the page's address, escaped for a URL. @param {string} name */
const parameter = (name) => encodeURIComponent(new URLSearchParams(location.search).get(name) ?? "");
/** An operator can also watch a private game, which has no public page. */
const isOperator = () => parameter("admin") === "1";

/** Returns where the end of the game, or of watching, leads. */
export function wayOut() {
  if (!parameter("watch")) return "./";
  return isOperator() ? "admin/#/matches" : `matches/${parameter("watch")}`;
}

/**
 * @param {import("./memory.js").Memory} memory
 * @param {(why: string) => void} fail
 * @returns {import("./memory.js").Imports}
 */
export function page(memory, fail) {
  let shown = "";
  return {
    answer_length: () => memory.answered.length,
    take_answer: (into) => memory.bytes(into, memory.answered.length).set(memory.answered),
    server: () => memory.answer(`${location.origin.replace(/^http/, "ws")}${new URL("./", location.href).pathname}`),
    game: () => memory.answer(parameter("game")),
    demo() {
      const match = parameter("watch");
      memory.answer(match && `${isOperator() ? "admin/api/" : ""}matches/${match}/demo`);
      return Math.min(Math.max(Number(parameter("at")) || 0, 0), 2 ** 31 - 1);
    },
    show_viewing(json, length) {
      if (!shown) document.title = "Watch · rejoin";
      if (shown !== (shown = memory.text(json, length))) document.body.dataset.viewing = shown;
    },
    show_game(link, linkLength, name, length) {
      const game = [memory.text(link, linkLength), memory.text(name, length)];
      if (shown === (shown = JSON.stringify(game))) return;
      // A game on another server has no address here.
      const here = location.origin + location.pathname;
      history.replaceState(null, "", game[0].startsWith(`${here}?`) ? game[0] : here);
      document.title = `${game[1] || "Play"} · rejoin`;
    },
    print: (text, length) => console.log(memory.text(text, length)),
    fail: (text, length) => fail(memory.text(text, length)),
  };
}
