// Loads the game's module, gives it the browser, and calls it once a frame.

import { graphics } from "./graphics.js";
import { Host } from "./host.js";
import { Input } from "./input.js";
import { Keyboard } from "./keyboard.js";
import { Memory } from "./memory.js";
import { page, wayOut } from "./page.js";
import { requests } from "./requests.js";
import { sockets } from "./sockets.js";
import { storage } from "./storage.js";

/** @typedef {{ memory: WebAssembly.Memory, start(seed: bigint): void, frame(): number, idle(): void, close(): void }} Game */

/** Without a frame for this long, the page is taken to be out of sight. */
const STALL_MS = 250;

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const running = new AbortController();

/** Ends the game with a message. Only the first is shown. @param {string} title @param {string} advice */
function stop(title, advice, detail = "") {
  if (running.signal.aborted) return;
  running.abort();
  element("h1").textContent = title;
  element("#advice").textContent = advice;
  element("#detail").textContent = detail;
  Object.assign(element("#notice"), { hidden: false, className: "" });
}

/** @param {unknown} why */
function crash(why) {
  stop("The game has stopped", "It met a fault that it cannot get past. If you report it, include this:", String(why));
}

/** A module that has trapped is in no state to be called again. @param {() => void} call */
function guarded(call) {
  if (running.signal.aborted) return;
  try {
    call();
  } catch (error) {
    crash(error);
  }
}

/** @param {Game} game @param {Host} host @param {Input} input @param {Keyboard} keyboard */
function run(game, host, input, keyboard) {
  const { signal } = running;
  let drawnAt = performance.now();

  /** @param {number} milliseconds */
  const draw = (milliseconds) => guarded(() => {
    host.advance(milliseconds);
    host.fit();
    input.pollPad();
    element("#notice").hidden = true;
    drawnAt = performance.now();
    if (game.frame()) return;
    stop("You have left the game", "Try again to go back in.");
    location.assign(wayOut());
  });
  /** @param {number} milliseconds */
  const frame = (milliseconds) => {
    draw(milliseconds);
    if (!signal.aborted) requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);

  const ticker = new Worker(new URL("ticker.js", import.meta.url));
  signal.addEventListener("abort", () => ticker.terminate());
  ticker.addEventListener("message", () => guarded(() => {
    if (!document.hidden && performance.now() - drawnAt < STALL_MS) return;
    host.advance(performance.now());
    game.idle();
  }));

  input.listen(canvas, signal);
  // Safari gives its keyboard, its clipboard and its files only to a touch or a click that is still being handled, so the game answers at once.
  for (const release of ["touchend", "mouseup"]) {
    addEventListener(release, ({ target }) => {
      if (target !== canvas) return;
      draw(performance.now());
      keyboard.raise();
    }, { signal });
  }
  /** @param {string} title @param {string} advice */
  const leave = (title, advice) => {
    guarded(game.close);
    stop(title, advice);
  };
  canvas.addEventListener("webglcontextlost", () => leave("The picture was lost", "The browser has taken the graphics card away from this page."));
  // The message is for whoever comes back to the page by the browser's history.
  addEventListener("pagehide", () => leave("You have left the game", "Try again to go back in."));
}

async function main() {
  // The game draws in a framebuffer of its own, which can be copied only to one without multisampling.
  const gl = canvas.getContext("webgl2", { antialias: false, alpha: false, depth: false, powerPreference: "high-performance" });
  if (!gl) return stop("This browser has no WebGL 2", "The game needs it to draw. Turn on hardware acceleration, or use a current Firefox, Chrome or Safari.");
  if (typeof WebAssembly === "undefined") return stop("This browser has no WebAssembly", "The game needs it to run. A strict security setting may have turned it off.");

  const [memory, host, input] = [new Memory(), new Host(canvas), new Input()];
  const keyboard = new Keyboard(/** @type {HTMLFormElement} */ (element("form")), input);
  const imports = {
    page: page(memory, crash),
    host: host.imports(memory),
    input: input.imports(memory),
    keyboard: keyboard.imports(memory),
    graphics: graphics(memory, gl),
    requests: requests(memory),
    sockets: sockets(memory, running.signal),
    storage: storage(memory),
  };
  let loaded;
  try {
    loaded = await WebAssembly.instantiateStreaming(fetch(new URL("game.wasm", import.meta.url)), imports);
  } catch (error) {
    return stop("The game could not be downloaded", "Check your connection, and try again.", String(error));
  }
  const game = /** @type {Game} */ (loaded.instance.exports);
  memory.linear = game.memory;
  host.advance(performance.now());
  host.fit();
  game.start(crypto.getRandomValues(new BigUint64Array(1))[0]);
  if (!running.signal.aborted) run(game, host, input, keyboard);
}

main().catch(crash);
