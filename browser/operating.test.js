// An owner sets up a webhook, reloads the configuration and stops the server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ADMIN_TOKEN, launch, review, serve, watchedPage } from "./harness.js";

test("an owner runs the server from its page", { timeout: 120_000 }, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "rejoin-"));
  const configuration = join(folder, "rejoin.toml");
  writeFileSync(configuration, "");
  const receiver = createServer((_, response) => response.writeHead(404).end()).listen(0, "127.0.0.1");
  const [server, browser] = await Promise.all([serve(join(folder, "data"), 0, ["--config", configuration]), launch()]);
  t.after(async () => {
    await Promise.all([browser.close(), server.kill(), once(receiver.close(), "close")]);
    rmSync(folder, { recursive: true });
  });
  const { page, faults, click, sees } = await watchedPage(browser);
  await page.setExtraHTTPHeaders({ Authorization: `Bearer ${ADMIN_TOKEN}` });

  await page.goto(`${server.origin}/admin#/webhooks`);
  await click("button", "New webhook");
  await page.getByLabel("URL").fill(`http://127.0.0.1:${receiver.address().port}/a-token`);
  await page.getByLabel("Format").selectOption("json");
  assert.equal(await page.getByLabel("Reports").isChecked(), false);
  await review(page, "new-webhook");
  await click("button", "Create");
  assert.match(await page.getByLabel("The receiver checks signatures").inputValue(), /^whsec_/);
  await click("button", "Done");
  await page.getByRole("button", { name: "Send a test" }).click();
  await sees("Because it answered 404 Not Found.");
  await review(page, "webhooks");

  await click("link", "Server");
  writeFileSync(configuration, "htp-port = 1");
  await click("button", "Reload");
  await sees("changed nothing");
  writeFileSync(configuration, "backup-folder = 'backups'\nworkers = 1");
  await click("button", "Reload");
  await sees("These need a restart: workers.");
  await sees("Every 24 h, keeping 7");
  await review(page, "server");

  await click("button", "Stop the server…");
  await click("button", "Stop the server");
  await sees("The server is stopping");
  assert.deepEqual(faults, []);
});
