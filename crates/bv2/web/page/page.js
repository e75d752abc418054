// The page's address, title and console.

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
    game: () => memory.answer(encodeURIComponent(new URLSearchParams(location.search).get("game") ?? "")),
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
