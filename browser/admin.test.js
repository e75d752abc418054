import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { play, review, sparePort } from "./harness.js";
import { rankedMatch, skater, stage } from "./stage.js";

const HOSTILE = "<img src=x onerror=alert(1)>";
const MAP = readFileSync(new URL("../crates/bv2/map/maps/DM-Kiln.map", import.meta.url));

test("an operator runs a server from the page, and finds it all again after a kill", { timeout: 240_000 }, async (t) => {
  const { browser, server, page, click, sees, label, retype, step, restart } = await stage(t, { port: await sparePort() });
  const rotation = () => page.getByRole("region", { name: "Rotation" }).getByRole("heading");

  await step("the first sign-in, by keyboard alone", async () => {
    await page.goto(server.link);
    await sees("Create the owner's account");
    await review(page, "welcome");
    await page.keyboard.type("Ada");
    await page.keyboard.press("Tab");
    await page.keyboard.type("correct horse\n");
    await sees("Babo Violent 2 - Server");
  });

  await step("empty pages say what to do", async () => {
    for (const [link, text] of [["Bans", "Nobody is banned"], ["Matches", "No matches yet"], ["Nodes", "One machine"], ["Overview", "People playing"]]) {
      await click("link", link);
      await sees(text);
      await review(page, `empty-${link.toLowerCase()}`);
    }
  });

  // Before the ban of this address, which would bar new profiles.
  await step("the lobby is moderated, and a match is voided", async () => {
    const [host, rival] = [await skater(server.origin, "Marlo"), await skater(server.origin, "<b>Quill")];
    await rival.say("<img src=x> anyone?");
    await rankedMatch(host, rival);

    await click("link", "Lobby");
    await sees("<b>Quill: <img src=x> anyone?");
    await review(page, "lobby");
    await click("button", "Manage <b>Quill");
    await click("button", "Kick");
    await sees("Kicked <b>Quill.");
    assert.equal((await rival.call("/lobby/leave")).error, "kicked");

    await click("link", "Public page");
    await sees("180,000 by <b>Quill");
    await page.goto(`${server.origin}/admin#/lobby/thug/matches`);
    await click("button", "Void match 1");
    await page.getByRole("button", { name: "Count match 1" }).waitFor();
    await review(page, "ranked");
    assert.equal(await (await fetch(`${server.origin}/thug/ratings.txt`)).text(), "");
    await click("link", "Overview");
  });

  await step("a session is created, once its form is right", async () => {
    await click("button", "New session");
    await label("Name").fill("Friday flags");
    await label("Game type").selectOption("ctf");
    await retype("Fill with bots up to", "8");
    await retype("Port", server.port);
    await click("button", "Create");
    await sees("is in use by another program");
    await review(page, "new-session");
    await retype("Port", "0");
    await click("button", "Create");
    await page.getByRole("heading", { name: "Friday flags" }).and(page.locator("h1")).waitFor();
  });

  await step("a bot moves on the live map", async () => {
    const bot = page.locator("[data-player]").first();
    const [id, start] = [await bot.getAttribute("data-player"), await bot.getAttribute("style")];
    await page.waitForFunction(([id, start]) => {
      const style = document.querySelector(`[data-player="${id}"]`)?.getAttribute("style");
      return style && style !== start;
    }, [id, start]);
    await label("Say to everybody").fill("Good luck, everybody");
    await page.keyboard.press("Enter");
    await sees("console : Good luck, everybody");
    await page.locator(".arena .shot").first().waitFor({ state: "attached", timeout: 90_000 });
    await review(page, "live");
  });

  await step("a player with a hostile name is shown as text, and banned", async () => {
    const player = await play(browser, server.origin, "friday-flags", HOSTILE, "<script>alert(2)</script>");
    await sees("<script>alert(2)</script>");
    const visitor = await browser.newPage();
    await visitor.goto(server.origin);
    await visitor.getByText(HOSTILE).waitFor();
    await review(visitor, "public");
    await visitor.close();
    await page.bringToFront();

    await click("button", `Manage ${HOSTILE}`);
    await review(page, "player");
    await click("button", "Ban…");
    await label("Reason").fill("Spawn camping");
    await click("button", "Ban");
    await player.closed;
    await sees(`Banned ${HOSTILE}`);
  });

  await step("the rotation changes, and takes an uploaded map", async () => {
    await click("link", "Rotation");
    await click("button", "Remove CTF-Terminus");
    await click("button", "Upload a map…");
    await label("File").setInputFiles({ name: "Mine.map", mimeType: "text/plain", buffer: MAP.subarray(0, 400) });
    await click("button", "Upload");
    await sees("Mine.map was not stored");
    await label("File").setInputFiles({ name: "Mine.map", mimeType: "text/plain", buffer: MAP });
    await click("button", "Upload");
    await click("button", "Add Mine");
    await click("button", "Move Mine earlier");
    await rotation().nth(1).getByText("Mine").waitFor();
    await review(page, "rotation");
    await click("button", "Play Mine now");
    await sees("Mine starts in ten seconds");
  });

  await step("a variable applies at once, and the console agrees", async () => {
    await click("link", "Variables");
    await retype("sv_winLimit", "-1");
    await page.keyboard.press("Tab");
    await sees(/^sv_winLimit takes a whole number of 0 or more/);
    await retype("sv_winLimit", "3");
    await page.keyboard.press("Tab");
    await sees("sv_winLimit is saved");
    await review(page, "variables");

    await click("link", "Console");
    await label("A command").fill("get limit");
    await page.keyboard.press("Enter");
    await sees("sv_winLimit = 3");
    await review(page, "console");
    await click("link", "Settings");
    await label("Bots' skill").selectOption("hard");
    await review(page, "settings");
    await click("button", "Save");
    await sees(/^Saved\.$/);
  });

  await step("an invitation and a token are each shown once", async () => {
    await click("link", "Accounts");
    await click("button", "Invite somebody");
    await label("Name").fill("Mo");
    await click("button", "Create account");
    const link = await page.getByLabel("Send them this").inputValue();
    await click("button", "Done");
    const mo = await browser.newPage();
    await mo.goto(link);
    await mo.getByRole("heading", { name: "Welcome, Mo" }).waitFor();
    await review(mo, "invitation");
    await mo.getByLabel("Password").fill("another horse");
    await mo.keyboard.press("Enter");
    await mo.getByText("People playing").waitFor();
    await mo.goto(link);
    await mo.getByText("This link no longer works").waitFor();
    assert.equal(await mo.locator("input").count(), 0);
    await review(mo, "used-link");
    await mo.close();
    await page.bringToFront();
    await review(page, "accounts");

    await click("link", "Your account");
    await click("button", "New token");
    await label("Label").fill("Prometheus");
    await click("button", "Create");
    const token = await page.getByLabel("Copy it now").inputValue();
    assert.equal((await fetch(`${server.origin}/metrics`, { headers: { Authorization: `Bearer ${token}` } })).status, 200);
    await click("button", "Done");
    await review(page, "profile");
    await click("link", "Overview");
    await sees("Friday flags");
    await review(page, "overview");
  });

  await step("it is all still there after kill -9", async () => {
    await server.kill();
    await sees("The server does not answer");
    await restart();
    await click("link", "Your account");
    await click("button", "Sign out");
    await label("Password").fill("correct horse");
    await label("Name").fill("Ada");
    await review(page, "sign-in");
    await click("button", "Sign in");

    await page.getByRole("link", { name: "Friday flags" }).click();
    await click("link", "Rotation");
    await rotation().first().waitFor();
    assert.deepEqual(await rotation().allTextContents(), ["CTF-Orchard", "Mine", "CTF-Sluice"]);
    for (const [link, text] of [["Bans", "Spawn camping"], ["Matches", "Friday flags: "], ["Audit log", "banned a player"], ["Maps", "Uploaded"]]) {
      await click("link", link);
      await sees(text);
      if (link === "Matches") await page.locator("summary").first().press("Enter");
      await review(page, link.toLowerCase().replace(" ", "-"));
    }
  });
});
