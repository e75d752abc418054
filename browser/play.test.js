import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Memory } from "../crates/bv2/web/page/memory.js";
import { page as pageImports } from "../crates/bv2/web/page/page.js";
import { browser, downloads, frames, gameShows, joinAs, LIMIT, playALittle, press, server, serverSees, VIEWPORT, visitor } from "./game.js";
import { checkAccess, launch, PROGRAM, screenshot } from "./harness.js";

async function saysAndLeadsBack(page, heading) {
  await page.getByRole("heading", { name: heading }).waitFor();
  await screenshot(page, `play-${heading.toLowerCase().replaceAll(" ", "-")}`);
  await checkAccess(page, heading);
  await page.getByRole("link", { name: "Back to the games" }).click();
  await page.getByRole("heading", { name: "How to join" }).waitFor();
}

test("a visitor clicks Play, gives a name, moves, shoots and chats, and the server sees it", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.goto(server.origin);
  await page.getByRole("link", { name: /^Play / }).click();
  await playALittle(page, await joinAs(page, "Ada"), "Good game");
  await screenshot(page, "play-playing");
  await checkAccess(page, "the game");

  await page.reload();
  await gameShows(page);
  // The menu takes the key only once the map has come, which cannot be seen from here.
  await serverSees("it come back under its name", ({ person }) => person?.name === "Ada" && person.body, () => press(page, "Enter"));
});

test("a second tab keeps the name that the first has saved since", LIMIT, async (t) => {
  const context = await browser.newContext({ viewport: VIEWPORT });
  t.after(() => context.close());
  const [first, second] = [await context.newPage(), await context.newPage()];
  /** @param {import("playwright-core").Page} page @param {string} text */
  const saves = (page, text) => page.waitForFunction((text) => localStorage.getItem("rejoin-play:settings.toml").includes(text), text);
  for (const page of [first, second]) {
    await page.goto(`${server.origin}/play`);
    await gameShows(page);
  }

  await press(first, "Tab", "Tab", "Tab", "Tab", "Enter");
  await first.keyboard.type("Ada");
  await saves(second, 'Ada"');
  await press(second, "Tab", "Tab", "Enter");
  await second.keyboard.type("127.0.0.1:9");
  await press(second, "Enter");
  await saves(second, "127.0.0.1:9");
  assert.match(await second.evaluate(() => localStorage.getItem("rejoin-play:settings.toml")), /^name = ".*Ada"$/m);
});

test("the title opens without a game, the picture follows the window, and settings last", LIMIT, async (t) => {
  const page = await visitor(t);
  const saved = () => page.evaluate(() => JSON.stringify(localStorage));
  await page.goto(`${server.origin}/play`);
  await gameShows(page);
  await screenshot(page, "play-title");
  // A first visit rolls a name and colours.
  const first = await saved();
  assert.match(first, /name = /);

  await page.setViewportSize({ width: 400, height: 300 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 400);
  await press(page, "ArrowDown");

  await page.reload();
  await gameShows(page);
  assert.equal(await saved(), first);
});

test("a key starts the sound, and a map that is saved is downloaded and opens from disk", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.heard ||= this.buffer.getChannelData(0).some((sample) => sample !== 0);
      start.call(this, when);
    };
  });
  await page.goto(`${server.origin}/play`);
  await gameShows(page);
  await press(page, "Tab");
  await page.waitForFunction(() => window.heard);

  await press(page, "Tab", "Tab", "Tab", "Tab", "Enter");
  // Firefox names the file itself, and Playwright hears nothing of it.
  const file = join(downloads, "My-Map.bvm");
  page.on("download", (download) => download.saveAs(join(downloads, download.suggestedFilename())));
  // A blank map has no spawn point, and "Save anyway" is the warning's first button.
  await press(page, "Control+KeyS", "ArrowLeft", "Enter");
  await screenshot(page, "play-editor");
  const stored = await page.evaluate(() => localStorage.getItem("rejoin-play:maps--My-Map.bvm"));
  while (!existsSync(file) || readFileSync(file, "latin1") !== stored) await sleep(100, null, { signal: t.signal });

  // A busy page takes a click before it learns that its choosers are watched, so the watch begins a few frames early.
  const choosing = page.waitForEvent("filechooser");
  // Open, and then "From disk".
  await page.mouse.click(116, 15);
  await frames(page);
  await frames(page);
  await page.mouse.click(281, 294);
  const copy = join(downloads, "Copy.bvm");
  copyFileSync(file, copy);
  await (await choosing).setFiles(copy);
  await page.waitForFunction(() => localStorage.getItem("rejoin-play:editor.draft")?.startsWith("Copy\n"));
});

test("the game runs where storage is forbidden, until the picture is lost", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied.", "SecurityError");
    },
  }));
  await page.goto(`${server.origin}/play`);
  await gameShows(page);

  await page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await saysAndLeadsBack(page, "The picture was lost");
});

test("a failed download says so", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.route("**/game.wasm", (route) => route.abort());
  await page.goto(`${server.origin}/play`);
  await saysAndLeadsBack(page, "The game could not be downloaded");
});

test("a fault in a frame says so", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.addInitScript(() => delete WebGL2RenderingContext.prototype.drawArrays);
  await page.goto(`${server.origin}/play`);
  await saysAndLeadsBack(page, "The game has stopped");
});

test("a browser without WebGL 2 is told so", LIMIT, async (t) => {
  const limited = await launch({ flags: ["--disable-webgl2"], preferences: { "webgl.enable-webgl2": false } });
  t.after(() => limited.close());
  const page = await limited.newPage({ viewport: VIEWPORT });
  await page.goto(`${server.origin}/play?game=default`);
  await saysAndLeadsBack(page, "This browser has no WebGL 2");
});

test("the same seed gives the same hashes natively and as WebAssembly, and another gives others", LIMIT, async (t) => {
  const count = 400;
  const module = await WebAssembly.compile(await (await fetch(`${server.origin}/play/game.wasm`)).arrayBuffer());
  const inModule = (seed) => {
    const memory = new Memory();
    let printed;
    const imports = { page: { ...pageImports(memory, assert.fail), print: (text, length) => (printed = memory.text(text, length)) } };
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      (imports[group] ??= {})[name] ??= () => assert.fail(`the demo called ${name}`);
    }
    const { exports } = new WebAssembly.Instance(module, imports);
    memory.linear = exports.memory;
    exports.demo(BigInt(seed), count);
    return printed;
  };
  const flags = ["--headless", "--frames", count, "--seed", 7];
  const native = execFileSync(join(dirname(PROGRAM), "rejoin-play"), flags, { encoding: "utf8" }).trim().split("\n").at(-1);
  t.diagnostic(native);

  assert.match(native, /^video=\w{16} audio=\w{16}$/);
  assert.equal(inModule(7), native);
  for (const hash of inModule(8).split(" ")) assert.ok(!native.includes(hash), `another seed gave ${hash} too`);
});
