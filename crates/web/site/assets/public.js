// Keeps the games and the leaderboards current. The page works without this.

import { morph } from "./morph.js";

const INTERVAL_MS = 3000;
const PATIENCE_MS = 8000;

async function refresh() {
  const response = await fetch("./", { signal: AbortSignal.timeout(PATIENCE_MS) });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".public main");
  const shown = document.querySelector("main");
  // A proxy may answer in the server's place.
  if (!response.ok || !fresh || !shown) return false;
  morph(shown, [...fresh.childNodes]);
  return true;
}

async function keepFresh() {
  const notice = document.getElementById("unreachable");
  if (notice && !document.hidden) {
    const text = (await refresh().catch(() => false)) ? "" : "The server cannot be reached, so this page may be out of date. Still trying…";
    if (notice.textContent !== text) notice.textContent = text;
  }
  setTimeout(keepFresh, INTERVAL_MS);
}

setTimeout(keepFresh, INTERVAL_MS);
