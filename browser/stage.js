// A server and a page for a story, and the others who act on that server meanwhile.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ADMIN_TOKEN, launch, screenshot, serve, watchedPage } from "./harness.js";

const PASSWORD = "correct horse";

/** Another operator, who uses the admin API. A refusal fails the story. */
export const operator = (origin) => async (method, path, body) => {
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}`, "Content-Type": "application/json" };
  const response = await fetch(`${origin}/admin/api${path}`, { method, headers, ...(body && { body: Buffer.isBuffer(body) ? body : JSON.stringify(body) }) });
  const answer = await response.json().catch(() => null);
  assert.ok(response.ok, `${method} ${path}: ${answer?.message}`);
  return answer;
};

/** Signs a player in to the lobby, with a new profile unless they are a guest. `call` makes their requests. */
export async function skater(origin, name, { lobby = 1, isGuest = false } = {}) {
  const send = async (token, path, body = {}, method = "POST") =>
    (await fetch(`${origin}/v1${path}`, { method, headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(body) })).json();
  const credentials = isGuest ? {} : { login: name.replace(/\W/g, ""), password: "x" };
  if (!isGuest) await send("", "/profiles", credentials);
  const { token, player_id } = await send("", "/sessions", { title: "thug", name, ...credentials });
  const call = (...request) => send(token, ...request);
  await call("/lobby/join", { lobby });
  return { player_id, call, say: (text) => call("/lobby/chat", { text }), leave: () => call("/sessions", {}, "DELETE") };
}

/** Plays a ranked match, in which the host scores 90,000 and the rival twice that. */
export async function rankedMatch(host, rival) {
  await host.call("/games", { name: "Al's #1", mode: "netlobby", level: "load_nj", max_players: 4 });
  const { id } = await host.call("/matches", { level: "load_nj", mode: "nettrickattack" });
  await rival.call(`/matches/${id}/confirm`);
  await host.call(`/matches/${id}/results`, { players: [host, rival].map(({ player_id }, place) => ({ player_id, score: 90_000 * (place + 1), combo: 4000 })) });
}

/** Starts a server and a browser, which end with the test. */
export async function stage(t, { flags = [], address, port = 0 } = {}) {
  const data = mkdtempSync(join(tmpdir(), "rejoin-"));
  const [browser, server] = await Promise.all([launch(), serve(data, port, flags, address)]);
  t.after(async () => {
    await Promise.all([browser.close(), server.kill()]);
    rmSync(data, { recursive: true });
  });
  const watched = await watchedPage(browser);
  const { page, faults, sees } = watched;
  page.setDefaultTimeout(20_000);
  const label = (text) => page.getByLabel(text, { exact: true });
  return {
    ...watched,
    browser,
    server,
    label,
    /** In Firefox, `fill` adds to a number instead of replacing it. */
    async retype(name, text) {
      await label(name).press("ControlOrMeta+a");
      await page.keyboard.type(text);
    },
    api: operator(server.origin),
    open: (fragment) => page.goto(`${server.origin}/admin#/${fragment}`),
    loses: (text) => page.getByText(text).first().waitFor({ state: "hidden" }),
    restart: async () => Object.assign(server, await serve(data, server.port, flags, address)),
    async becomeOwner() {
      await page.goto(server.link);
      await label("Name").fill("Ada");
      await label("Password").fill(PASSWORD);
      await page.keyboard.press("Enter");
      await sees("People playing");
    },
    /** Each step builds on the last, so the first failure ends the story. */
    async step(name, run) {
      let passed = false;
      await t.test(name, () => run().then(() => (passed = true)));
      if (!passed) await screenshot(page, "failure");
      assert.ok(passed, `stopped at: ${name}\n${faults.join("\n")}`);
      assert.deepEqual(faults, []);
    },
  };
}

/** Makes the page's changes wait, as a slow link would. `release` lets them go, and returns their bodies. */
export async function holdChanges(page) {
  await page.evaluate(() => {
    const [send, bodies, { promise, resolve }] = [fetch, [], Promise.withResolvers()];
    window.fetch = (url, options) => (options.method === "GET" ? send(url, options) : (bodies.push(options.body), promise.then(() => send(url, options))));
    window.release = () => {
      window.fetch = send;
      resolve();
      return bodies;
    };
  });
  return () => page.evaluate(() => window.release());
}

/** The accessible name, or else the text, of what has the focus. */
export const focused = (page) => page.evaluate(() => {
  const it = document.activeElement;
  return it === document.body ? null : (it.getAttribute("aria-label") ?? it.labels?.[0]?.textContent ?? it.textContent).trim();
});

/** Presses Tab, or another key, until `name` has the focus. */
export async function tabTo(page, name, key = "Tab") {
  for (let presses = 0; (await focused(page)) !== name; presses++) {
    assert.ok(presses < 60, `${key} does not reach ${name}`);
    await page.keyboard.press(key);
  }
}
