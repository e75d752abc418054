import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Memory } from "../crates/bv2/web/page/memory.js";
import { page as pageImports } from "../crates/bv2/web/page/page.js";
import { ADMIN_TOKEN, launch, PROGRAM, serve } from "./harness.js";

const LIMIT = { timeout: 180_000 };
/** Small, because the processor draws every pixel. */
const VIEWPORT = { width: 640, height: 360 };

let data, server, browser;

before(async () => {
  data = mkdtempSync(join(tmpdir(), "rejoin-"));
  server = await serve(data);
  browser = await launch({ flags: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
  assert.ok((await fetch(`${server.origin}/play`)).ok, "the server was built without the game; its /play page says what to run");
});

after(async () => {
  await Promise.all([browser?.close(), server?.kill()]);
  rmSync(data, { recursive: true });
});

const api = (path, options) => fetch(`${server.origin}/admin/api${path}`, {
  ...options,
  headers: { Authorization: `Bearer ${ADMIN_TOKEN}`, "Content-Type": "application/json" },
});

/** Watches the admin page's live view until `check` likes it, and runs `act` over and over meanwhile. */
async function serverSees(what, check, act = () => sleep(50)) {
  let watching = true;
  const acting = (async () => {
    // oxlint-disable-next-line no-unmodified-loop-condition
    while (watching) await act();
  })();
  let text = "";
  let game;
  try {
    const live = await api("/sessions/default/live");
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
async function visitor(t) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy|GL_INVALID|INVALID_/.test(message.text()) && faults.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

const gameShows = (page) => page.locator("#notice").waitFor({ state: "hidden" });

/** The game reads its keys once a frame, however slow that is. */
async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }
}

/** With `REJOIN_SCREENSHOTS` set to a folder. */
async function screenshot(page, name) {
  const folder = process.env.REJOIN_SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `play-${name}.png`) });
}

async function saysAndLeadsBack(page, heading) {
  await page.getByRole("heading", { name: heading }).waitFor();
  await screenshot(page, heading.toLowerCase().replaceAll(" ", "-"));
  await page.getByRole("link", { name: "Back to the games" }).click();
  await page.getByRole("heading", { name: "How to join" }).waitFor();
}

test("a visitor clicks Play, joins, moves, shoots and chats, and the server sees it", LIMIT, async (t) => {
  const page = await visitor(t);
  const hold = async (device, key, milliseconds) => {
    await device.down(key);
    await sleep(milliseconds);
    await device.up(key);
    await sleep(200);
  };
  // So that every shot is the visitor's, and nothing else pushes it.
  assert.ok((await api("/sessions/default", { method: "PATCH", body: JSON.stringify({ bots: 0 }) })).ok);
  const sockets = [];
  page.on("websocket", (socket) => sockets.push(socket));
  await page.goto(server.origin);
  await page.getByRole("link", { name: /^Play / }).click();
  await gameShows(page);

  await serverSees("a player arrive", ({ person }) => person);
  await page.mouse.move(VIEWPORT.width * 0.8, VIEWPORT.height * 0.3);
  await screenshot(page, "arrival");
  // The menu takes the key only once the map has come, which cannot be seen from here.
  const spawn = await serverSees("it spawn", ({ person }) => person.body?.at, () => hold(page.keyboard, "Enter", 800));

  const keys = ["KeyW", "KeyD", "KeyS", "KeyA"];
  let turn = 0;
  const hasMoved = ({ person: { body } }) => body && Math.hypot(body.at[0] - spawn[0], body.at[1] - spawn[1]) > 1;
  await serverSees("it move", hasMoved, () => hold(page.keyboard, keys[turn++ % keys.length], 1000));
  await serverSees("it shoot", ({ shots }) => shots.length > 0, () => hold(page.mouse, undefined, 600));
  await screenshot(page, "playing");

  await press(page, "KeyT");
  await page.keyboard.type("Good game");
  await page.keyboard.press("Enter");
  await serverSees("its chat", ({ lines }) => lines.some(({ text }) => text.endsWith(": Good game")));

  await t.test("out of sight, it stays in the game", async () => {
    await page.evaluate(() => void (window.requestAnimationFrame = () => 0));
    await sleep(500);
    const [socket] = sockets;
    for (let reports = 0; reports < 30; reports++) await socket.waitForEvent("framesent");
  });

  await page.goto(server.origin);
  await serverSees("it leave", ({ person }) => !person);
});

/**
 * A reverse proxy that serves the server under `/babo/`, and nothing else.
 * @param {import("node:test").TestContext} t
 * @returns {Promise<{ base: string, asked: string[] }>} Where it serves it, and every path that was asked for.
 */
async function behindProxy(t) {
  const asked = [];
  const sockets = new Set();
  /** @param {string} url */
  const strip = (url) => (asked.push(url), url.match(/^\/babo(\/.*)/)?.[1]);
  const proxy = createServer((request, response) => {
    const path = strip(request.url);
    if (!path) return response.writeHead(404).end();
    const { method, headers } = request;
    const onward = forward(server.origin + path, { method, headers }, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
    request.pipe(onward.on("error", () => response.destroy()));
  });
  proxy.on("connection", (socket) => sockets.add(socket));
  proxy.on("upgrade", (request, socket) => {
    const path = strip(request.url);
    if (!path) return socket.destroy();
    const onward = connect(server.port, "127.0.0.1");
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${path} HTTP/1.1\r\n${headers.join("")}\r\n`);
    for (const [from, to] of [[socket, onward], [onward, socket]]) from.on("error", () => {}).on("close", () => to.destroy()).pipe(to);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return { base: `http://127.0.0.1:${proxy.address().port}/babo/`, asked };
}

test("under a proxy's prefix, a link and the Game Browser both lead into the game", LIMIT, async (t) => {
  const { base, asked } = await behindProxy(t);
  const page = await visitor(t);
  await page.goto(`${base}play?game=default`);
  await serverSees("a player arrive by the link", ({ person }) => person);

  await page.goto(`${base}play`);
  await serverSees("it leave", ({ person }) => !person);
  await gameShows(page);
  await press(page, "ArrowDown", "Enter");
  // Enter joins once the list has come, which cannot be seen from here.
  await serverSees("a player arrive by the list", ({ person }) => person, () => press(page, "Enter"));

  assert.deepEqual(asked.filter((path) => !path.startsWith("/babo/")), []);
  for (const path of ["play/ticker.js", "bv2/default", "master", "bv2/port/"]) assert.ok(asked.some((url) => url.startsWith(`/babo/${path}`)), path);
  assert.deepEqual(await page.locator("nav a").evaluateAll((links) => links.map((link) => link.href)), [`${base}play`, base]);
});

test("a second tab keeps the name that the first has saved since", LIMIT, async (t) => {
  const context = await browser.newContext({ viewport: VIEWPORT });
  t.after(() => context.close());
  const [first, second] = [await context.newPage(), await context.newPage()];
  /** @param {import("playwright-core").Page} page @param {string} text */
  const saves = (page, text) => page.waitForFunction((text) => localStorage.getItem("rejoin-play:settings.toml").includes(text), text);
  for (const page of [first, second]) {
    await page.goto(`${server.origin}/play`);
    await gameShows(page);
  }

  await press(first, "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await first.keyboard.type("Ada");
  await saves(second, 'Ada"');
  await press(second, "ArrowDown", "ArrowDown", "Enter");
  await second.keyboard.type("127.0.0.1:9");
  await press(second, "Enter");
  await saves(second, "127.0.0.1:9");
  assert.match(await second.evaluate(() => localStorage.getItem("rejoin-play:settings.toml")), /^name = ".*Ada"$/m);
});

test("the title opens without a game, the picture follows the window, and settings last", LIMIT, async (t) => {
  const page = await visitor(t);
  const saved = () => page.evaluate(() => JSON.stringify(localStorage));
  await page.goto(`${server.origin}/play`);
  await gameShows(page);
  await screenshot(page, "title");
  // A first visit rolls a name and colours.
  const first = await saved();
  assert.match(first, /name = /);

  await page.setViewportSize({ width: 400, height: 300 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 400);
  await press(page, "ArrowDown");

  await page.reload();
  await gameShows(page);
  assert.equal(await saved(), first);
});

test("a key starts the sound, and a map that is saved is also downloaded", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.heard ||= this.buffer.getChannelData(0).some((sample) => sample !== 0);
      start.call(this, when);
    };
  });
  await page.goto(`${server.origin}/play`);
  await gameShows(page);
  await press(page, "ArrowDown");
  await page.waitForFunction(() => window.heard);

  await press(page, "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Control+KeyS")]);
  await screenshot(page, "editor");
  assert.equal(download.suggestedFilename(), "My-Map.bvm");
  const stored = await page.evaluate(() => localStorage.getItem("rejoin-play:maps--My-Map.bvm"));
  assert.equal(readFileSync(await download.path(), "latin1"), stored);
});

test("the game runs where storage is forbidden, until the picture is lost", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied.", "SecurityError");
    },
  }));
  await page.goto(`${server.origin}/play`);
  await gameShows(page);

  await page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await saysAndLeadsBack(page, "The picture was lost");
});

test("a failed download says so", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.route("**/game.wasm", (route) => route.abort());
  await page.goto(`${server.origin}/play`);
  await saysAndLeadsBack(page, "The game could not be downloaded");
});

test("a fault in a frame says so", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.addInitScript(() => delete WebGL2RenderingContext.prototype.drawArrays);
  await page.goto(`${server.origin}/play`);
  await saysAndLeadsBack(page, "The game has stopped");
});

test("a browser without WebGL 2 is told so", LIMIT, async (t) => {
  const limited = await launch({ flags: ["--disable-webgl2"], preferences: { "webgl.enable-webgl2": false } });
  t.after(() => limited.close());
  const page = await limited.newPage({ viewport: VIEWPORT });
  await page.goto(`${server.origin}/play?game=default`);
  await saysAndLeadsBack(page, "This browser has no WebGL 2");
});

test("the same seed gives the same hashes natively and as WebAssembly, and another gives others", LIMIT, async (t) => {
  const frames = 400;
  const module = await WebAssembly.compile(await (await fetch(`${server.origin}/play/game.wasm`)).arrayBuffer());
  const inModule = (seed) => {
    const memory = new Memory();
    let printed;
    const imports = { page: { ...pageImports(memory, assert.fail), print: (text, length) => (printed = memory.text(text, length)) } };
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      (imports[group] ??= {})[name] ??= () => assert.fail(`the demo called ${name}`);
    }
    const { exports } = new WebAssembly.Instance(module, imports);
    memory.linear = exports.memory;
    exports.demo(BigInt(seed), frames);
    return printed;
  };
  const flags = ["--headless", "--frames", frames, "--seed", 7];
  const native = execFileSync(join(dirname(PROGRAM), "rejoin-play"), flags, { encoding: "utf8" }).trim().split("\n").at(-1);
  t.diagnostic(native);

  assert.match(native, /^video=\w{16} audio=\w{16}$/);
  assert.equal(inModule(7), native);
  for (const hash of inModule(8).split(" ")) assert.ok(!native.includes(hash), `another seed gave ${hash} too`);
});
