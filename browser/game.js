// What the tests of the game share: a server that is watched through its admin API, and visitors.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ADMIN_TOKEN, isPagesOwn, launch, serve, sparePort } from "./harness.js";

export const LIMIT = { timeout: 180_000 };
/** Small, because the processor draws every pixel. */
export const VIEWPORT = { width: 640, height: 360 };

export let server, browser, downloads;
let data;

before(async () => {
  data = mkdtempSync(join(tmpdir(), "rejoin-"));
  server = await serve(data, await sparePort());
  downloads = join(data, "downloads");
  browser = await launch({
    downloadsPath: downloads,
    flags: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    // A link to a new tab opens one and not a window, and sound plays without a sound card.
    preferences: { "browser.link.open_newwindow": 3, "media.cubeb.force_mock_context": true },
  });
  assert.ok((await fetch(`${server.origin}/play`)).ok, "the server was built without the game; its /play page says what to run");
  // So that every shot is the visitor's, and nothing else pushes it.
  await api("PATCH", "/sessions/default", { bots: 0 });
});

after(async () => {
  await Promise.all([browser?.close(), server?.kill()]);
  rmSync(data, { recursive: true });
});

export async function killAndRestart() {
  await server.kill();
  server = await serve(data, server.port);
}

export async function api(method, path, body) {
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}`, "Content-Type": "application/json" };
  const answer = await fetch(`${server.origin}/admin/api${path}`, { method, headers, body: JSON.stringify(body) });
  if (!answer.ok) assert.fail(`${method} ${path}: ${await answer.text()}`);
  return answer;
}

/** Watches the admin page's live view until `check` likes it, and runs `act` over and over meanwhile. */
export async function serverSees(what, check, act = () => sleep(50)) {
  let watching = true;
  const acting = (async () => {
    // oxlint-disable-next-line no-unmodified-loop-condition
    while (watching) await act();
  })();
  let text = "";
  let game;
  try {
    const live = await api("GET", "/sessions/default/live");
    for await (const chunk of live.body.pipeThrough(new TextDecoderStream())) {
      const lines = (text + chunk).split("\n");
      text = lines.pop();
      for (const line of lines.filter((line) => line.startsWith("data:"))) {
        const frame = JSON.parse(line.slice("data:".length));
        game = frame.game;
        const found = check({ ...game, lines: frame.lines, person: game.players.find((player) => !player.is_bot) });
        if (found) return found;
      }
    }
  } finally {
    watching = false;
    await acting;
  }
  assert.fail(`in a minute the server did not see ${what}: ${JSON.stringify(game)}`);
}

/** A fresh visitor. Any error on the page, a broken rule of WebGL or of the security policy fails the test. */
export async function visitor(t, options = {}) {
  const context = await browser.newContext({ viewport: VIEWPORT, ...options });
  const page = await context.newPage();
  const faults = [];
  // Firefox also counts it as an error of the page when a server refuses or drops a WebSocket.
  page.on("pageerror", (error) => isPagesOwn(error) && !/connection to .*ws:/.test(error.message) && faults.push(error.message));
  page.on("console", (message) => /Content Security Policy|GL_INVALID|INVALID_/.test(message.text()) && faults.push(message.text()));
  t.after(async () => {
    await context.close();
    await serverSees("everybody leave", ({ person }) => !person);
    assert.deepEqual(faults, []);
  });
  return page;
}

export const gameShows = (page) => page.locator("#notice").waitFor({ state: "hidden" });

/** The game reads its input once a frame, however slow that is. */
export const frames = (page) => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page);
  }
}

/** Answers the question for a name, and waits for the spawn. */
export async function joinAs(page, name) {
  await gameShows(page);
  await page.keyboard.type(name);
  await press(page, "Enter");
  return serverSees(`${name} spawn`, ({ person }) => person?.name === name && person.body && person);
}

export async function hold(device, key, milliseconds) {
  await device.down(key);
  await sleep(milliseconds);
  await device.up(key);
  await sleep(200);
}

/** Tries each direction in turn, since a wall may be in the way of some. */
export function serverSeesItMove(from, step) {
  let turn = 0;
  const hasMoved = ({ person: { body } }) => body && Math.hypot(body.at[0] - from[0], body.at[1] - from[1]) > 1;
  return serverSees("it move", hasMoved, () => step(turn++ % 4));
}

export const serverHears = (words) => serverSees("its chat", ({ lines }) => lines.some(({ text }) => text.endsWith(words)));

/** Moves, shoots and chats with the keyboard and the mouse. */
export async function playALittle(page, person, words) {
  await page.mouse.move(VIEWPORT.width * 0.8, VIEWPORT.height * 0.3);
  await serverSeesItMove(person.body.at, (way) => hold(page.keyboard, ["KeyW", "KeyD", "KeyS", "KeyA"][way], 1000));
  await serverSees("it shoot", ({ shots }) => shots.length > 0, () => hold(page.mouse, undefined, 600));
  await press(page, "KeyT");
  await page.keyboard.type("Never mind");
  await frames(page);
  await press(page, "Control+KeyA");
  await page.keyboard.type(words);
  await page.keyboard.press("Enter");
  await serverHears(`${person.name} : ${words}`);
}

/**
 * Waits until `check` likes what the viewer of a demo shows, and returns that: `{ state, seconds, end_seconds, speed, scores,
 * captures, following, problem }`. `state` is loading, playing, paused, ended or failed, and `scores` is `[blue, red]`.
 */
export async function viewerShows(page, check = ({ state }) => state !== "loading") {
  for (;;) {
    const viewing = JSON.parse(await page.locator("body[data-viewing]").getAttribute("data-viewing"));
    if (check(viewing)) return viewing;
    assert.notEqual(viewing.state, "failed", viewing.problem);
    await frames(page);
  }
}

/** Pauses a demo once all of it has been read. */
export async function pauseViewer(page) {
  const { state } = await viewerShows(page, (it) => it.state !== "loading" && it.end_seconds !== null);
  if (state === "playing") await press(page, "Comma");
  return viewerShows(page, (it) => it.state !== "playing");
}

/** Pauses, and jumps to five seconds before the next capture. With `fromStart`, that is the demo's first. */
export async function seekToNextCapture(page, { fromStart = false } = {}) {
  await pauseViewer(page);
  await press(page, ...(fromStart ? ["Comma", "Home"] : []), "KeyN");
  return viewerShows(page);
}
