// The game's files in localStorage, a character for each byte.

const PREFIX = "rejoin-play:";

/** Even naming `localStorage` throws where it is forbidden. @template T @param {() => T} use */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {import("./memory.js").Memory} memory @returns {import("./memory.js").Imports} */
export function storage(memory) {
  return {
    load(key, length) {
      const value = ifAllowed(() => localStorage.getItem(PREFIX + memory.text(key, length)));
      if (typeof value === "string") memory.answer(Uint8Array.from(value, (character) => character.charCodeAt(0)));
      return typeof value === "string";
    },
    store(key, keyLength, value, length) {
      const characters = Array.from(memory.bytes(value, length), (byte) => String.fromCharCode(byte));
      try {
        localStorage.setItem(PREFIX + memory.text(key, keyLength), characters.join(""));
        return true;
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        memory.answer(isFull ? "the browser's storage is full; clear some of this site's data" : "the browser does not let this page store anything; allow it in the site's settings");
        return false;
      }
    },
    forget: (key, length) => ifAllowed(() => localStorage.removeItem(PREFIX + memory.text(key, length))),
    list_keys() {
      const ours = ifAllowed(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
      memory.answer(ours.map((key) => key.slice(PREFIX.length)).join("\n"));
    },
    download(name, nameLength, file, length) {
      const href = URL.createObjectURL(new Blob([memory.bytes(file, length)], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: memory.text(name, nameLength) }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
}
