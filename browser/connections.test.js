// The game through proxies, slow links, other tabs and restarts.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { PassThrough, Transform } from "node:stream";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { api, frames, gameShows, joinAs, killAndRestart, LIMIT, playALittle, press, server, serverSees, visitor } from "./game.js";
import { BROWSER, screenshot } from "./harness.js";

/**
 * A reverse proxy that serves the server under `/babo/`, and nothing else.
 * @param {import("node:test").TestContext} t
 * @param {() => import("node:stream").Duplex} line Makes what each direction of a connection passes through.
 * @returns {Promise<{ base: string, asked: string[] }>} Where it serves it, and every path that was asked for.
 */
async function behindProxy(t, line = () => new PassThrough()) {
  const asked = [];
  const sockets = new Set();
  /** @param {string} url */
  const strip = (url) => (asked.push(url), url.match(/^\/babo(\/.*)/)?.[1]);
  const proxy = createServer((request, response) => {
    const path = strip(request.url);
    if (!path) return response.writeHead(404).end();
    const { method, headers } = request;
    const onward = forward(server.origin + path, { method, headers }, (answer) => answer.pipe(line()).pipe(response.writeHead(answer.statusCode, answer.headers)));
    request.pipe(onward.on("error", () => response.destroy()));
  });
  proxy.on("connection", (socket) => sockets.add(socket));
  proxy.on("upgrade", (request, socket) => {
    const path = strip(request.url);
    if (!path) return socket.destroy();
    const onward = connect(server.port, "127.0.0.1");
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${path} HTTP/1.1\r\n${headers.join("")}\r\n`);
    for (const [from, to] of [[socket, onward], [onward, socket]]) from.on("error", () => {}).on("close", () => to.destroy()).pipe(line()).pipe(to);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return { base: `http://127.0.0.1:${proxy.address().port}/babo/`, asked };
}

/** A poor mobile link: 500 ms there and back, and 2 Mbit/s. The server counts that in whole ticks, and so reports a little less. */
function slowLine() {
  const [delayMs, bytesPerMs] = [250, 250];
  let [freeAt, delivered] = [0, Promise.resolve()];
  return new Transform({
    transform(chunk, _, next) {
      freeAt = Math.max(freeAt, Date.now()) + chunk.length / bytesPerMs;
      delivered = Promise.all([delivered, sleep(freeAt + delayMs - Date.now())]).then(() => void this.push(chunk));
      next();
    },
    flush: (done) => void delivered.then(() => done()),
  });
}

const addressIs = (page, address) => page.waitForFunction((address) => location.href === address, address);

test("under a proxy's prefix, the address bar follows the game, and the menus lead back to the page", LIMIT, async (t) => {
  const { base, asked } = await behindProxy(t);
  const page = await visitor(t);
  await page.addInitScript(() => addEventListener("copy", ({ target }) => (window.copied = target.value)));
  await page.goto(`${base}play?game=default`);
  await joinAs(page, "Ada");
  /** Clicks in the menu's bottom row: Name, Call a vote, Copy link, Options, All games or Leave. */
  const clickInMenu = async (column) => {
    await press(page, "Escape");
    await page.mouse.click(68 + 101 * column, 331);
  };
  await clickInMenu(5);
  await serverSees("it leave", ({ person }) => !person);
  await addressIs(page, `${base}play`);
  // The address changes a frame before the title shows, and until then Tab has nothing to move among.
  await frames(page);

  await press(page, "Tab", "Enter");
  // Enter joins once the list has come, which cannot be seen from here.
  await serverSees("a player arrive by the list", ({ person }) => person?.body, () => press(page, "Enter"));
  await addressIs(page, `${base}play?game=default`);
  await clickInMenu(2);
  await page.waitForFunction((link) => window.copied === link, `${base}play?game=default`);
  assert.deepEqual(await page.locator("nav a").evaluateAll((links) => links.map((link) => link.href)), [`${base}play?game=default`, base]);
  await press(page, "Escape");
  await clickInMenu(4);
  await page.getByRole("heading", { name: "How to join" }).waitFor();

  assert.deepEqual(asked.filter((path) => !path.startsWith("/babo/")), []);
  for (const path of ["play/ticker.js", "bv2/default", "master", "bv2/port/"]) assert.ok(asked.some((url) => url.startsWith(`/babo/${path}`)), path);
});

test("on a slow link, a visitor joins, moves, shoots and chats", LIMIT, async (t) => {
  const { base, asked } = await behindProxy(t, slowLine);
  const page = await visitor(t);
  await page.goto(`${base}play?game=default`);
  await playALittle(page, await joinAs(page, "Snail"), "Slow but sure");
  await serverSees("its ping", ({ person }) => person.ping_ms >= 400);
  assert.equal(asked.filter((path) => path.includes("/bv2/")).length, 1);
});

test("a player who changes tab with a key down stops, stays in the match, and plays on afterwards", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.goto(`${server.origin}/play?game=default`);
  const { id } = await joinAs(page, "Ada");
  if (BROWSER === "chromium") {
    // Playwright makes every page believe that it is in front, and has no public way to stop.
    const { _client: session } = page._connection.toImpl(page).delegate._mainFrameSession; // oxlint-disable-line no-underscore-dangle
    await session.send("Emulation.setFocusEmulationEnabled", { enabled: false });
  }
  await page.mouse.move(500, 100);
  await page.mouse.down();
  await serverSees("it shoot", ({ shots }) => shots.length > 0);
  const [other] = await Promise.all([page.context().waitForEvent("page"), page.evaluate(() => void open("healthz"))]);
  await other.bringToFront();
  await page.waitForFunction(() => document.hidden, null, { polling: 100 });

  // A server drops whoever leaves a ping unanswered for 10 s.
  await sleep(12_000);
  const person = await serverSees("it stand still", ({ person, shots }) => shots.length === 0 && person);
  assert.equal(person.id, id);

  await page.bringToFront();
  await page.mouse.up();
  await playALittle(page, person, "Back again");
});

test("a player rejoins by itself when the game restarts and when the server does, but not after a kick", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.goto(`${server.origin}/play?game=default`);
  await joinAs(page, "Ada");
  const isBack = ({ person }) => person?.name === "Ada" && person.body && person;
  await api("POST", "/sessions/default/restart");
  await serverSees("it rejoin", isBack);
  await killAndRestart();
  const { id } = await serverSees("it rejoin", isBack);

  await api("POST", `/sessions/default/players/${id}`, { action: "kick", reason: "Zażółć gęślą jaźń" });
  await sleep(3000);
  await screenshot(page, "play-kicked");
  assert.deepEqual(await serverSees("who is there", ({ players }) => players), []);
});

test("a link to a game that is not there is looked into", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.goto(`${server.origin}/play?game=nowhere`);
  await gameShows(page);
  const [answer] = await Promise.all([page.waitForResponse((it) => it.url() === `${server.origin}/bv2/nowhere` && it.request().resourceType() === "fetch"), press(page, "Enter")]);
  assert.equal(answer.status(), 404);
  await sleep(300);
  await screenshot(page, "play-no-such-game");
  assert.equal(await page.title(), "nowhere at 127.0.0.1 · rejoin");
});
