// The page's address and console.

/**
 * @param {import("./memory.js").Memory} memory
 * @param {(why: string) => void} fail
 * @returns {import("./memory.js").Imports}
 */
export function page(memory, fail) {
  return {
    answer_length: () => memory.answered.length,
    take_answer: (into) => memory.bytes(into, memory.answered.length).set(memory.answered),
    server: () => memory.answer(`${location.origin.replace(/^http/, "ws")}${new URL("./", location.href).pathname}`),
    game: () => memory.answer(encodeURIComponent(new URLSearchParams(location.search).get("game") ?? "")),
    print: (text, length) => console.log(memory.text(text, length)),
    fail: (text, length) => fail(memory.text(text, length)),
  };
}
