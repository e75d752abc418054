import assert from "node:assert/strict";
import { test } from "node:test";
import { play, review } from "./harness.js";
import { stage } from "./stage.js";

test("a visitor finds a result, and an operator rules on it", { timeout: 120_000 }, async (t) => {
  const { browser, server, page, api, click, sees, loses, open, step, becomeOwner } = await stage(t);

  await step("the front page leads to the match", async () => {
    await api("POST", "/sessions", { name: "Friday", port: 0, game_type: "ctf", bots: 4, record: true });
    (await play(browser, server.origin, "friday", "<b>Bob", "hello")).closed.catch(() => {});
    await page.bringToFront();
    await page.goto(server.origin);
    await sees("[bot]");
    await api("POST", "/sessions/friday/stop");
    await page.getByRole("link", { name: "Blue against Red, interrupted" }).click();
    await page.getByRole("rowheader", { name: "<b>Bob" }).waitFor();
    await review(page, "match");
    await click("link", "Ladder");
    await click("link", "Capture the flag");
    await sees("Nobody has a rating yet");
    await review(page, "ladder-empty");
  });

  await step("the admin page voids it, keeps its demo and hides it", async () => {
    await becomeOwner();
    await open("matches/1");
    await page.locator("summary").click();
    for (const [action, state] of [["Void", "void"], ["Keep the demo", "demo kept"], ["Hide", "not public"]]) {
      await page.getByRole("button", { name: action }).press("Enter");
      await page.getByText(state, { exact: true }).waitFor();
    }
    await review(page, "match-rulings");
    assert.equal((await fetch(`${server.origin}/matches/1`)).status, 404);
  });

  await step("publishing and deleting ask first", async () => {
    await click("button", "Publish");
    await page.getByRole("dialog").getByRole("button", { name: "Publish" }).click();
    await loses("not public");
    assert.match(await (await fetch(`${server.origin}/matches/1`)).text(), /has voided this match/);
    await click("button", "Delete the match");
    await page.getByRole("dialog").getByRole("button", { name: "Delete the match" }).click();
    await sees("No such match");
  });
});
