// The admin page on a slow link, while somebody else changes things too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { play, review } from "./harness.js";
import { holdChanges, stage } from "./stage.js";

const KILN = readFileSync(new URL("../crates/bv2/map/maps/DM-Kiln.map", import.meta.url));

test("the page follows other people's changes, loses nothing typed, and asks before sweeping", { timeout: 180_000 }, async (t) => {
  const { browser, server, page, api, click, sees, loses, label, retype, open, step, becomeOwner } = await stage(t);
  await becomeOwner();
  const run = (line) => api("POST", "/sessions/default/console", { line });
  const holds = (name, value) => label(name).elementHandle().then((box) => page.waitForFunction(([it, wanted]) => it.value === wanted, [box, value]));

  await step("maps and accounts appear without a reload, and an upload with warnings is a success", async () => {
    await open("maps");
    await sees("Built in");
    await api("PUT", "/maps/Theirs.map", KILN);
    await sees("Theirs");
    await click("button", "Upload a map…");
    await label("File").setInputFiles({ name: "Bare.bvm", mimeType: "application/octet-stream", buffer: bareMap() });
    await click("button", "Upload");
    await sees("The map is stored, and can be played.");
    assert.ok(await page.getByRole("dialog").getByRole("listitem").count() > 0);
    assert.equal(await page.locator(".bad:visible").count(), 0);
    await review(page, "upload-warnings");
    await click("button", "Done");

    await open("accounts");
    await sees("You");
    await api("POST", "/accounts", { name: "Grace", role: "owner" });
    await sees("Grace");
  });

  await step("a form sends once, and a dialog can be closed on a small phone", async () => {
    await open("");
    await page.setViewportSize({ width: 320, height: 400 });
    await click("button", "New session");
    await label("Name").fill("Twice");
    await retype("Port", "0");
    const release = await holdChanges(page);
    for (const _ of [1, 2]) await page.keyboard.press("Enter");
    await label("Record a demo of each match").scrollIntoViewIfNeeded();
    const { x, y, width, height } = await page.getByRole("button", { name: "Close" }).boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    await page.getByRole("dialog").waitFor({ state: "detached" });
    assert.equal((await release()).length, 1);
    await page.waitForURL("**/sessions/twice");
    await page.setViewportSize({ width: 1280, height: 800 });
  });

  await step("the next line of chat survives the last one's answer", async () => {
    await open("sessions/default");
    await page.getByRole("heading", { name: "Babo Violent 2 - Server" }).waitFor();
    const release = await holdChanges(page);
    await label("Say to everybody").pressSequentially("first\n\nsecond");
    assert.deepEqual(await release(), ['{"text":"first"}']);
    await sees("console : first");
    await holds("Say to everybody", "second");
  });

  await step("what the console has changed shows in the settings, beside an edit", async () => {
    (await play(browser, server.origin, "default", "Bob", "hello")).closed.catch(() => {});
    await page.bringToFront();
    await sees("Bob : hello");
    await click("link", "Settings");
    await retype("Slots", "12");
    for (const line of ["set sv_gameName Renamed", "set sv_port 4455", "rejectallplayers", "record true"]) await run(line);
    await page.getByRole("heading", { name: "Renamed" }).waitFor();
    for (const text of ["has set sv_port to 4455", "Both teams are closed", "Recording starts with the next match"]) await sees(text);
    await holds("Name", "Renamed");
    await holds("Slots", "12");
    await review(page, "pending");

    const release = await holdChanges(page);
    await click("button", "Save");
    await label("Name").fill("Typed meanwhile");
    assert.deepEqual(await release(), ['{"max_players":12,"was":{"max_players":16}}']);
    await sees("of 12 players");
    await holds("Name", "Typed meanwhile");

    await run("set sv_gameName Theirs");
    await click("button", "Save");
    await sees("Somebody else has changed that meanwhile");
    await label("Name").fill("^1 ");
    await click("button", "Save");
    await sees("A game needs a name");

    await click("link", "Variables");
    await holds("sv_gameName", "Theirs");
    await run("set sv_winLimit 9");
    await holds("sv_winLimit", "9");
  });

  await step("draining the last node says that it is the last", async () => {
    const node = (id, draining) => ({ id, name: `frankfurt-${id}`, public_address: `203.0.113.${id}`, version: "1", started_at: 1.8e9, draining, renewing: true, sessions: ["default"], players: 1200 });
    await page.evaluate((nodes) => {
      const send = fetch;
      window.fetch = async (url, options) => (url.endsWith("/nodes") ? Response.json({ nodes }) : send(url, options));
    }, [node("1", false), node("2", true)]);
    await click("link", "Nodes");
    await sees("1,200");
    await review(page, "nodes");
    await click("button", "Drain frankfurt-1");
    await sees("No other node can take over");
    await click("button", "Cancel");
  });

  await step("stepping down asks first, and the page follows a change of role", async () => {
    const ada = async () => (await api("GET", "/accounts")).accounts[0];
    await open("accounts");
    await click("button", "Edit: Ada");
    await label("Role").selectOption("viewer");
    await click("button", "Save");
    await sees("Only another owner can undo that");
    assert.equal((await ada()).role, "owner");
    await click("button", "Step down");
    await sees("Not for your role");
    await api("PATCH", `/accounts/${(await ada()).id}`, { role: "owner" });
    await loses("Not for your role");
  });

  await step("quit asks first, and then stops the server", async () => {
    await open("sessions/default/console");
    await label("A command").pressSequentially("quit\n");
    await sees("This stops the whole server");
    await review(page, "quit");
    await click("button", "Cancel");
    await label("A command").pressSequentially("get winLimit\n");
    await sees(/^.{5}sv_winLimit = 9$/);
    await label("A command").pressSequentially("quit\n");
    await click("button", "Run it");
    await sees("The server does not answer");
  });
});

/** An open square of 16 cells, with one spawn point and no flags. */
function bareMap() {
  const [head, spawn] = [new Uint16Array([10011, 0, 16, 16]), new Float32Array([8, 8, 0.25])].map(({ buffer }) => Buffer.from(buffer));
  return Buffer.concat([head, Buffer.alloc(2 * 16 * 16, "8000", "hex"), Buffer.alloc(48), Buffer.from([1, 0]), spawn, Buffer.alloc(4)]);
}
