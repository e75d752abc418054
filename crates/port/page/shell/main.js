// Loads the game, gives it its saved files, and runs it.
// SPDX-License-Identifier: MIT OR Apache-2.0

import * as cover from "./cover.js";
import { download } from "./download.js";
import { Host } from "./host.js";
import { loadSaves } from "./saves.js";
import { Turns } from "./turns.js";

/** What `rejoin_add_page` was told. @type {{ name: string, files: string[], arguments: string[] }} */
const launch = JSON.parse(document.querySelector("#launch")?.textContent ?? "");
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const turns = new Turns();
const ending = new AbortController();
const host = new Host(canvas, ending.signal);

/** @param {string} text @param {boolean} isFailure */
function end(text, isFailure) {
  ending.abort();
  cover.end(text, isFailure);
}

/** @param {unknown} thrown */
function fail(thrown) {
  const isException = Object.prototype.toString.call(thrown) === "[object WebAssembly.Exception]";
  const cause = isException ? "nothing caught one of its C++ exceptions" : thrown instanceof Error ? thrown.message : String(thrown);
  end(`The game has stopped: ${cause}`, true);
}

function checkBrowser() {
  if (!("Suspending" in WebAssembly)) throw new Error("this browser cannot pause WebAssembly (JSPI). Try a newer one.");
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("this browser has no WebGL 2, or it is switched off.");
}

function prepareCanvas() {
  const followShape = () => canvas.style.setProperty("--aspect", String(canvas.width / canvas.height));
  new MutationObserver(followShape).observe(canvas, { attributeFilter: ["width", "height"] });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => fail("the browser has taken its graphics away."));
  // GLUT keeps a click from doing this, and a page in a frame would then get no keys.
  canvas.addEventListener("pointerdown", () => canvas.focus());

  // A desktop gives a depth buffer unasked, and leaves a picture there until the game draws over it.
  // Our own host keeps its picture in a framebuffer, which Chromium unbinds when it preserves a canvas.
  const getContext = canvas.getContext.bind(canvas);
  /** @param {string} kind @param {WebGLContextAttributes} [asked] */
  const generously = (kind, asked) => getContext(kind, { ...asked, depth: true, preserveDrawingBuffer: !host.isOpen });
  Object.assign(canvas, { getContext: generously });
}

/** SDL and GLUT take every key, even once the game is over. This lets some pass them by. */
function spareKeys() {
  /** @param {KeyboardEvent} event */
  const spare = (event) => {
    const isReload = event.code === "KeyR" && (event.ctrlKey || event.metaKey);
    if (isReload || ending.signal.aborted) event.stopImmediatePropagation();
  };
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) addEventListener(type, spare, true);
}

/** @param {Game} game */
function prepareProcess({ ENV, FS }) {
  ENV.HOME = "/home/player";
  ENV.REJOIN_PORT_STORE = `${ENV.HOME}/rejoin-store`;
  ENV.REJOIN_PORT_LOG = new URLSearchParams(location.search).get("log") ?? "warn";
  for (const folder of [ENV.HOME, "/game"]) FS.mkdirTree(folder);
  FS.chdir("/game");
}

async function start() {
  cover.showProgress(0);
  checkBrowser();
  prepareCanvas();
  spareKeys();
  const script = "./game.js";
  // Downloading the script too renews the browser's copy, which must be of the same build as the rest.
  const [[, wasmBinary, data], restoreSaves] = await Promise.all([download([script, ...launch.files], cover.showProgress), loadSaves(launch.name, ending.signal)]);
  const { default: instantiate } = await import(script);
  /** @type {Game} */
  const game = await instantiate({
    canvas,
    turns,
    host,
    wasmBinary,
    getPreloadedPackage: () => data,
    restoreSaves,
    preRun: [prepareProcess],
    printErr: cover.log,
    onAbort: (/** @type {unknown} */ cause) => fail(cause || "it called abort."),
    onExit: (/** @type {number} */ status) => end(status === 0 ? "The game has ended." : `The game has ended with status ${status}.`, status !== 0),
  });
  cover.lift();
  canvas.focus();
  await turns.run(() => game.callMain(launch.arguments));
}

addEventListener("error", (event) => fail(event.error ?? event.message));
start().catch(fail);
