import assert from "node:assert/strict";
import { test } from "node:test";
import { play, review } from "./harness.js";
import { focused, rankedMatch, skater, stage, tabTo } from "./stage.js";

const NEWBIES = 439;
const REASON = "needs version 2.11.0.4";

test("a moderator follows the chat, and acts on those who have left", { timeout: 180_000 }, async (t) => {
  const { browser, server, page, api, click, sees, loses, label, open, step, becomeOwner } = await stage(t);
  await becomeOwner();
  const [marlo, rude, gus] = [await skater(server.origin, "Marlo"), await skater(server.origin, "Rude"), await skater(server.origin, "Gus", { isGuest: true })];
  const chat = page.getByRole("log", { name: "Chat" });
  const announce = (text, lobby = 1) => api("POST", "/titles/thug/chat", { lobby, text });
  const isAtEnd = () => page.waitForFunction(() => {
    const log = document.querySelector("[role=log]");
    return log?.scrollTop > 0 && log.scrollHeight - log.scrollTop - log.clientHeight < 2;
  });

  await step("the chat opens at its newest line, follows, and keeps a selection", async () => {
    for (let line = 1; line <= 60; line++) await announce(`Reminder ${line}: be kind`);
    await gus.say("spam spam");
    await rude.say("you are all terrible");
    await open("lobby");
    await isAtEnd();
    await chat.getByText("you are all terrible").evaluate((words) => getSelection().selectAllChildren(words));
    await marlo.say("Anyone for a game?");
    await sees("Anyone for a game?");
    await isAtEnd();
    assert.equal(await page.evaluate(() => getSelection().toString()), "you are all terrible");

    await chat.evaluate((log) => (log.scrollTop = 0));
    await announce("Only over here", NEWBIES);
    await sees("Only over here");
    assert.equal(await chat.evaluate((log) => log.scrollTop), 0);
  });

  await step("it is filtered by room, and searched", async () => {
    const shown = () => chat.locator("> :visible").count();
    await label("Room").selectOption({ label: "Newbies 1" });
    await announce("Not for that room");
    await announce("Still over here", NEWBIES);
    await sees("Still over here");
    assert.equal(await shown(), 2);
    await label("Room").selectOption("");
    await label("Search the chat").fill("TERRIBLE");
    assert.equal(await shown(), 1);
    await label("Search the chat").fill("");
    await review(page, "lobby-chat");
  });

  await step("the message of the day is cleared", async () => {
    await click("button", "Change the message of the day");
    await label("Message").fill("");
    await click("button", "Save");
    await sees("There is no message of the day");
  });

  await step("authors who have left are muted and banned, and the mute is listed", async () => {
    await rankedMatch(marlo, rude);
    await Promise.all([rude.leave(), gus.leave()]);
    for (const [name, verb, done] of [["Gus", "Mute", "Muted"], ["Rude", "Ban", "Banned"]]) {
      await click("button", name);
      await sees("They have left");
      if (verb === "Ban") await review(page, "lobby-author");
      await click("button", verb);
      await label("Reason").fill(REASON);
      await page.keyboard.press("Enter");
      await sees(`${done} ${name}.`);
      await page.waitForFunction((name) => document.activeElement.textContent === name, name);
    }
    await click("link", "Mutes");
    await sees("Guests from 127.0.0.1");
    await review(page, "lobby-mutes");
    await click("button", "Unmute Gus");
    await sees("Nobody is muted");
  });

  await step("the audit log says for how long and why, and leads to the ban and the match", async () => {
    await api("PUT", "/titles/thug/matches/1", { standing: "void" });
    await open("audit");
    await sees(`thug: Rude (profile 2) for 1 day: ${REASON}`);
    await sees("These are the first 50");
    await click("button", "Show more");
    await sees("Reminder 1: be kind");
    await label("Search people, actions and reasons").fill("rude");
    await loses("be kind");
    await review(page, "audit-search");
    await click("link", "Show the ban");
    await page.getByRole("button", { name: "Lift the ban on profile 2" }).waitFor();
    await review(page, "profile-ban");
    await page.goBack();
    await click("link", "Show the match");
    await page.getByRole("button", { name: "Count match 1" }).waitFor();
  });

  await step("a long list says that it is cut, an address stays on one line, and a new page opens at its top", async () => {
    for (let network = 0; network < 60; network++) await api("POST", "/bans", { subject: `2001:db8:aaaa:${(0xbb00 + network).toString(16)}::/64`, reason: REASON });
    await open("bans");
    await sees("These are 50 of 60.");
    await page.setViewportSize({ width: 320, height: 600 });
    assert.equal(await page.locator(".address").first().evaluate((it) => it.getClientRects().length), 1);
    await review(page, "bans-long");
    await page.getByRole("button", { name: "Show more" }).scrollIntoViewIfNeeded();
    await click("link", "Audit log");
    await sees("added a ban");
    assert.equal(await page.evaluate(() => scrollY), 0);
  });

  await step("the lobby says when its players are cut, and finds the others", async () => {
    await Promise.all(Array.from({ length: 201 }, (_, number) => skater(server.origin, `Guest${number}`, { isGuest: true })));
    await open("lobby");
    await sees(/^These are 200 of 20\d\./);
    await label("Search players and rooms").fill("guest20");
    await loses("These are 200");
    assert.equal(await page.getByRole("button", { name: /^Manage / }).count(), 2);
  });

  await step("in a game, a line leads to its author, by keyboard alone", async () => {
    const press = async (name, key) => {
      await tabTo(page, name, key);
      await page.keyboard.press("Enter");
    };
    const eve = await play(browser, server.origin, "default", "Eve", "you all cheat");
    await page.bringToFront();
    await open("");
    await page.reload();
    await sees("1 of 16 players");
    await press("Skip to the content");
    await tabTo(page, "New session");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await sees("you all cheat");
    await press("Manage Eve");
    await press("Mute");
    await page.getByRole("button", { name: "Unmute Eve" }).waitFor();
    assert.equal(await focused(page), "Manage Eve");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    assert.equal(await focused(page), "Manage Eve");
    await page.keyboard.press("Enter");
    await press("Kick");
    await eve.closed;
    await page.getByRole("button", { name: "Manage Eve" }).waitFor({ state: "detached" });

    await tabTo(page, "Chat", "Shift+Tab");
    await press("[00] Eve", "ArrowUp");
    await sees("They have left");
    await press("Ban…");
    await tabTo(page, "Reason");
    await page.keyboard.type("Came back twice\n");
    await sees("Banned Eve.");
    await press("Unmute Eve");
    await press("Bans", "Shift+Tab");
    await sees("Came back twice");
    await press("Lift the ban on 127.0.0.1");
    await loses("Came back twice");
    assert.notEqual(await focused(page), null);
    assert.deepEqual((await api("GET", "/sessions/default/mutes")).mutes, []);
  });
});
