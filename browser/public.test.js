import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { play, review, sparePort } from "./harness.js";
import { focused, rankedMatch, skater, stage, tabTo } from "./stage.js";

test("a visitor follows the public page by keyboard alone", { timeout: 120_000 }, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "rejoin-"));
  t.after(() => rmSync(folder, { recursive: true }));
  // The page only has to offer the game, so any module will do.
  writeFileSync(join(folder, "game.wasm"), "\0asm\x01\0\0\0");
  writeFileSync(join(folder, "privacy.txt"), "We keep your address for 30 days, to enforce bans.\n\nWrite to us to have your profile deleted.\n");
  const flags = ["--community-name", "Friday Night Babos", "--contact", "ada@example.org", "--privacy-notice", join(folder, "privacy.txt"), "--web-module", join(folder, "game.wasm")];
  const { browser, server, page, api, sees, loses, step, restart } = await stage(t, { flags, port: await sparePort() });

  await step("it names the community, and promises bots", async () => {
    await page.goto(server.origin);
    assert.equal(await page.title(), "Friday Night Babos");
    await sees("3 bots will play with you");
    await review(page, "public-empty");
    // A browser that lacks light-dark() would drop every colour that used it.
    assert.doesNotMatch(await (await fetch(`${server.origin}/assets/style.css`)).text(), /light-dark\(/);
    const [isDark, colour] = await page.evaluate(() => [matchMedia("(prefers-color-scheme: dark)").matches, getComputedStyle(document.body).backgroundColor]);
    assert.equal(colour, isDark ? "rgb(15, 18, 22)" : "rgb(244, 245, 247)");
  });

  await step("players and leaderboards arrive, and the focus and a selection stay", async () => {
    await tabTo(page, "Play Babo Violent 2 - Server");
    await page.evaluate(() => getSelection().selectAllChildren(document.querySelector("dd code")));
    const hadFocus = await focused(page);
    await api("PATCH", "/sessions/default", { bots: 5 });
    await rankedMatch(await skater(server.origin, "Marlo"), await skater(server.origin, "Quill"));
    (await play(browser, server.origin, "default", "Bob", "hello")).closed.catch(() => {});
    await page.bringToFront();
    await sees("1 of 16 players");
    await sees(/^4 bots$/);
    await sees("180,000 by Quill");
    assert.match(await page.evaluate(() => getSelection().toString()), /^connect 127/);
    assert.equal(await focused(page), hadFocus);
    await tabTo(page, "Scores in Babo Violent 2 - Server");
    await tabTo(page, "ada@example.org");
    await review(page, "public-leaderboards");
  });

  await step("it says when the server is away, and when it is back", async () => {
    await tabTo(page, "Play Babo Violent 2 - Server", "Shift+Tab");
    await server.kill();
    await sees("The server cannot be reached");
    await review(page, "public-unreachable");
    await restart();
    await loses("The server cannot be reached");
    await sees("0 of 16 players");
    await page.keyboard.press("Enter");
    await page.waitForURL("**/play?game=default");
  });
});
