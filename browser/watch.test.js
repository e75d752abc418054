import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { LIMIT, pauseViewer, press, server, viewerShows, VIEWPORT, visitor } from "./game.js";
import { ADMIN_TOKEN, screenshot, serve } from "./harness.js";

/** Starts a server on what version 0.1.0 stored, whose match 1 has a demo and is not public. */
async function serveReleased(t) {
  const data = mkdtempSync(join(tmpdir(), "rejoin-"));
  cpSync(new URL("../tests/released/0.1.0/data", import.meta.url), data, { recursive: true });
  const released = await serve(data);
  t.after(async () => {
    await released.kill();
    rmSync(data, { recursive: true });
  });
  return released;
}

test("a visitor watches a demo of the released version from its match's page, seeks both ways and goes back", LIMIT, async (t) => {
  const [{ origin }, page] = [await serveReleased(t), await visitor(t)];
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}`, "Content-Type": "application/json" };
  await fetch(`${origin}/admin/api/matches/1`, { method: "PATCH", headers, body: JSON.stringify({ is_public: true }) });
  await page.goto(`${origin}/matches/1`);
  await page.getByRole("link", { name: /^Watch/ }).first().click();
  await viewerShows(page, ({ seconds }) => seconds > 0.5);
  await pauseViewer(page);

  await press(page, "End");
  assert.deepEqual((await viewerShows(page)).scores, [5, 0]);
  await page.mouse.click(VIEWPORT.width / 2, VIEWPORT.height - 42);
  await press(page, "KeyE");
  const middle = await viewerShows(page, ({ following }) => following);
  assert.equal(Math.round(middle.seconds), 15);
  assert.ok(middle.scores[0] < 5);
  await screenshot(page, "watch-following");

  await page.keyboard.press("Escape");
  await page.waitForURL(`${origin}/matches/1`);
});

test("only an operator can watch a match that is not public, and a link starts where it says", LIMIT, async (t) => {
  const [{ origin }, page] = [await serveReleased(t), await visitor(t)];
  for (const query of ["watch=1", "watch=1&admin=1"]) {
    await page.goto(`${origin}/play?${query}`);
    assert.equal((await viewerShows(page)).state, "failed");
  }
  await screenshot(page, "watch-refused");

  await page.setExtraHTTPHeaders({ Authorization: `Bearer ${ADMIN_TOKEN}` });
  await page.goto(`${origin}/play?watch=1&admin=1&at=20`);
  const { seconds, problem } = await viewerShows(page);
  assert.ok(seconds >= 20 && problem === null, `${seconds} ${problem}`);
});

test("a link to a demo that does not exist gives the server's reason", LIMIT, async (t) => {
  const page = await visitor(t);
  const { message } = await (await fetch(`${server.origin}/matches/99/demo`)).json();
  await page.goto(`${server.origin}/play?watch=99`);
  assert.equal((await viewerShows(page)).problem, message);
});
