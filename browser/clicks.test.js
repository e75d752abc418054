// The admin page under real hands: double clicks, stale tabs, many tabs, and a proxy in front.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { isPagesOwn, launch, review, serve } from "./harness.js";
import { operator, rankedMatch, skater } from "./stage.js";

/** Serves `port` under /babo/, and adds `headers` to each request. */
async function proxy(port, headers) {
  const server = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith("/babo/")) return outgoing.writeHead(418).end();
    const options = { host: "127.0.0.1", port, method: incoming.method, path: incoming.url.slice("/babo".length), headers: { ...incoming.headers, ...headers } };
    const onward = request(options, (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)));
    outgoing.on("close", () => onward.destroy());
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { base: `http://127.0.0.1:${server.address().port}/babo`, close: () => server.close().closeAllConnections() };
}

test("the admin page does what was meant, under a proxy's path", { timeout: 240_000 }, async (t) => {
  const data = mkdtempSync(join(tmpdir(), "rejoin-"));
  const [browser, server] = await Promise.all([launch(), serve(data, 0, ["--trusted-proxy", "127.0.0.1"])]);
  const [near, far] = await Promise.all([{}, { "x-forwarded-for": "203.0.113.9" }].map((headers) => proxy(server.port, headers)));
  t.after(async () => {
    await Promise.all([browser.close(), server.kill(), near.close(), far.close()]);
    rmSync(data, { recursive: true });
  });
  const api = operator(server.origin);
  const context = await browser.newContext();
  const faults = [];
  context.on("weberror", (error) => isPagesOwn(error.error()) && faults.push(error.error()));
  context.on("response", (response) => response.status() === 418 && faults.push(response.url()));
  const page = await context.newPage();
  const button = (name) => page.getByRole("button", { name, exact: true });
  const open = (fragment, tab = page) => tab.goto(`${near.base}/admin#/${fragment}`);
  /** The second click comes once the first has had its effect, and so lands on what took the button's place. */
  const doubleClick = async (name) => {
    await button(name).hover();
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await button(name).waitFor({ state: "detached" });
    }
    await page.reload();
  };

  await t.test("from the internet, the ways out stand in place of the forms", async () => {
    for (const address of [server.link.replace(server.origin, far.base), `${far.base}/admin`]) {
      await page.goto(address);
      await page.getByText("SSH tunnel").waitFor();
      assert.equal(await page.locator("input").count(), 0);
    }
    await review(page, "ways-out");
  });

  await t.test("the owner signs in, and the pages' links stay under the path", async () => {
    await page.goto(server.link.replace(server.origin, near.base));
    await page.getByLabel("Name").fill("Ada");
    await page.getByLabel("Password").fill("correct horse");
    await button("Create account").click();
    await page.getByRole("link", { name: "Public page" }).click();
    await page.getByRole("link", { name: "Admin" }).click();
    await page.getByText("People playing").waitFor();
  });

  await t.test("a double click lifts one ban and revokes one token", async () => {
    for (const host of [1, 2, 3]) await api("POST", "/bans", { subject: `192.0.2.${host}` });
    await open("bans");
    await doubleClick("Lift the ban on 192.0.2.3");
    assert.equal((await api("GET", "/bans")).total, 2);

    await open("me");
    for (const label of ["one", "two"]) {
      await button("New token").click();
      await page.getByLabel("Label").fill(label);
      await button("Create").click();
      await button("Done").click();
    }
    await doubleClick("Revoke one");
    assert.deepEqual((await api("GET", "/tokens")).tokens.map(({ label }) => label), ["two"]);
  });

  await t.test("a huge range is asked about", async () => {
    await open("bans");
    await button("Add a ban").click();
    await page.getByLabel("Address, range or MAC").fill("10.0.0.0/8");
    await button("Ban").click();
    await button("Ban them all").waitFor();
    assert.equal((await api("GET", "/bans")).total, 2);
    await page.keyboard.press("Escape");
    await page.getByText("Nobody was banned.").waitFor();
    await page.getByLabel("Address, range or MAC").press("Enter");
    await button("Ban them all").click();
    await button("Lift the ban on 10.0.0.0/8").waitFor();
  });

  await t.test("the rotation loses nothing to double clicks, quick clicks or a stale list", async () => {
    const rotation = async () => (await api("GET", "/sessions/default")).rotation;
    await api("PATCH", "/sessions/default", { rotation: ["DM-Kiln", "DM-Souk", "DM-Cloister"] });
    await open("sessions/default/rotation");
    await doubleClick("Remove DM-Souk");
    assert.deepEqual(await rotation(), ["DM-Kiln", "DM-Cloister"]);

    const adds = await Promise.all(["Add TDM-Floes", "Add DM-Souk"].map((name) => button(name).elementHandle()));
    await api("PATCH", "/sessions/default", { rotation: ["DM-Kiln", "TDM-Freight"] });
    await page.evaluate((buttons) => buttons.forEach((add) => add.click()), adds);
    await button("Remove DM-Souk").waitFor();
    assert.deepEqual(await rotation(), ["DM-Kiln", "TDM-Freight", "TDM-Floes", "DM-Souk"]);
  });

  await t.test("a ruling is neither undone by a double click nor made on a stale list", async () => {
    await rankedMatch(await skater(server.origin, "Marlo"), await skater(server.origin, "Quill"));
    const standing = async () => (await api("GET", "/titles/thug/matches")).matches[0].standing;

    await open("lobby/thug/matches");
    await doubleClick("Void match 1");
    assert.equal(await standing(), "void");

    await api("PUT", "/titles/thug/matches/1", { standing: "held" });
    await open("lobby/thug/held");
    const count = await button("Count match 1").elementHandle();
    await api("PUT", "/titles/thug/matches/1", { standing: "void" });
    await count.evaluate((element) => element.click());
    await page.getByText("changed that meanwhile").waitFor();
    await page.getByText("Nothing to review").waitFor();
    assert.equal(await standing(), "void");
  });

  await t.test("eight live tabs all go on working", async () => {
    const tabs = [];
    while (tabs.length < 8) {
      tabs.push(await context.newPage());
      await open("sessions/default", tabs.at(-1));
      await tabs.at(-1).locator("[data-player]").first().waitFor({ state: "attached" });
    }
    await tabs[0].getByLabel("Say to everybody").fill("Can you all hear me");
    await tabs[0].keyboard.press("Enter");
    for (const tab of tabs) await tab.getByText("console : Can you all hear me").waitFor();
  });

  assert.deepEqual(faults, []);
});
