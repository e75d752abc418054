// Plays C games that `rejoin_add_page` has made into pages. scripts/test-page builds them, and runs this.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Turns } from "../crates/port/page/shell/turns.js";
import { BROWSER, checkAccess, launch, screenshot } from "./harness.js";

const [RED, GREEN, BLUE] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
const PLACES = { orbs: "orbs/orbs-page", glut: "windows/glut-page", sdl: "windows/sdl-page" };

// It knows no more types than a browser insists on, and sets no other header.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
let missing;
const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
  const body = await readFile(join(process.env.REJOIN_PAGES, path)).catch(() => undefined);
  if (!body || (missing && path.endsWith(missing))) response.writeHead(404).end();
  else response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", "content-length": body.length }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await launch({ flags: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
after(() => Promise.all([browser.close(), server.close()]));

async function until(what, holds) {
  const deadline = Date.now() + 60_000;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `waited a minute for ${what}`);
    await sleep(50);
  }
}

/** Runs in the page, and notes when it plays more than silence. */
function listen() {
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (time) {
    window.isHeard ||= this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
    start.call(this, time);
  };
}

/** Firefox plays nothing on a machine without a sound device. */
const isHeard = (page) => BROWSER === "firefox" || until("sound", () => page.evaluate(() => window.isHeard));

async function open(t, name, prepare) {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  t.after(() => page.close());
  const lines = [];
  page.on("console", (message) => lines.push(message.text()));
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`http://127.0.0.1:${server.address().port}/${PLACES[name]}/`);

  /** Returns the pixels that the player sees in a rectangle, which is given in fractions of the canvas. */
  const pixels = async (...place) => page.evaluate(async ([png, x, y, across, down]) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const copy = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    copy.drawImage(picture, 0, 0);
    const { data } = copy.getImageData(x * picture.width, y * picture.height, across * picture.width || 1, down * picture.height || 1);
    return Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 3)]);
  }, [[...await page.screenshot({ clip: await page.locator("canvas").boundingBox() })], ...place]);
  const shows = (x, y, colour) => until(`${colour} at ${x}, ${y}`, async () => String(await pixels(x, y, 0, 0)) === String(colour));
  const prints = (line) => until(line, () => lines.includes(line)).catch((error) => assert.fail(`${error.message}, but got:\n${lines.join("\n")}`));
  return { page, lines, pixels, shows, prints, sees: (text) => page.getByText(text).waitFor() };
}

test("keys roll the ball to the orbs, sound plays, and the best score outlasts a reload", async (t) => {
  const { page, lines, pixels, prints, sees } = await open(t, "orbs", listen);
  const ballIsDrawn = () => until("the ball", async () => (await pixels(0.5, 0.48, 0, 0)).every(([red, green]) => red > 100 && red > 2 * green));
  // The last digit of the score has a bar at its foot and none at its left when it is a 3.
  const isLit = async (x, y) => (await pixels((x - 0.2) / 48, (y - 0.2) / 27, 0.4 / 48, 0.4 / 27)).some((pixel) => String(pixel) === "255,255,255");
  await ballIsDrawn();
  assert.equal(await page.title(), "Orbs");
  assert.equal(await page.evaluate(() => document.activeElement.id), "canvas");

  await page.keyboard.down("d");
  await until("a score of 3", async () => (await isLit(4.5, 2)) && !(await isLit(4, 2.5)));
  await page.keyboard.up("d");
  await screenshot(page, "orbs");
  await isHeard(page);

  await page.reload();
  await ballIsDrawn();
  await page.keyboard.press("Escape");
  await prints("score 0, best 3");
  await sees("The game has ended.");
  await checkAccess(page, "the end of a game");
  assert.deepEqual(lines.filter((line) => /^rejoin:|GL_INVALID/.test(line)), []);
});

test("a GLUT game draws its display list, takes keys, and keeps what it saves as it exits", async (t) => {
  const { page, shows, prints, sees } = await open(t, "glut");
  await prints('visit 1 by "Ada" </script>\\');
  assert.equal(await page.title(), '<GLUT> & "co"');
  await shows(0.5, 0.5, RED);
  await shows(0.1, 0.1, BLUE);
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 80, y: 0, width: 480, height: 360 });
  await page.keyboard.press("Space");
  await shows(0.5, 0.5, GREEN);

  await page.keyboard.press("q");
  await sees("The game has ended.");
  await page.keyboard.press("Enter");
  await prints('visit 2 by "Ada" </script>\\');
});

test("an SDL game blocks, plays sound, catches one exception, and is shown to have died of another", async (t) => {
  const { page, shows, prints, sees } = await open(t, "sdl", listen);
  await prints("Press any key.");
  await page.keyboard.press("a");
  await shows(0.5, 0.5, RED);
  await page.keyboard.press("Space");
  await shows(0.5, 0.5, GREEN);
  await isHeard(page);

  await page.keyboard.press("x");
  await sees("The game has stopped: nothing caught one of its C++ exceptions");
  await sees("Press any key.");
  await screenshot(page, "stopped");
  await checkAccess(page, "a game that has stopped");
});

test("the page names a file that the server lacks", async (t) => {
  missing = "game.data";
  t.after(() => (missing = undefined));
  await (await open(t, "glut")).sees("the server answers 404 for game.data");
});

test("the page says what an old browser lacks", async (t) => {
  await (await open(t, "glut", () => delete WebAssembly.Suspending)).sees("this browser cannot pause WebAssembly");
});

test("a game runs without storage, and the player is warned", async (t) => {
  const { shows, sees } = await open(t, "glut", () => {
    IDBFactory.prototype.open = () => {
      throw new Error("no room");
    };
  });
  await sees("This browser is not keeping the game's saved files: Error: no room");
  await shows(0.5, 0.5, RED);
});

test("a game gets every frame of a slow display, and 60 a second of a fast one", async () => {
  for (const [hertz, expected] of [[30, 30], [60, 60], [75, 60], [144, 60]]) {
    let [shown, frames] = [0, 0];
    globalThis.requestAnimationFrame = (callback) => callback((++shown * 1000) / hertz);
    for (const turns = new Turns(); shown < 100 * hertz; frames++) await turns.untilFrame();
    assert.equal(Math.round(frames / 100), expected, `at ${hertz} Hz`);
  }
});
