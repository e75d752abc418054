import assert from "node:assert/strict";
import { test } from "node:test";
import { frames, gameShows, joinAs, killAndRestart, LIMIT, press, server, serverSees, visitor } from "./game.js";
import { screenshot } from "./harness.js";

const playsAs = (name) => serverSees(`${name} spawn`, ({ person }) => person?.name === name && person.body);

test("a player makes a profile in the client, and has its name in a game without typing, also after a restart", LIMIT, async (t) => {
  const page = await visitor(t);
  await page.goto(`${server.origin}/play`);
  await gameShows(page);
  await press(page, "Tab", "Tab", "Tab", "Tab", "Enter", "Shift+Tab", "Enter");
  for (const text of ["ada", "a long password", "Countess"]) {
    await page.keyboard.type(text);
    await frames(page);
    await press(page, "Tab");
  }
  const made = page.waitForResponse(/api\/profiles$/);
  await press(page, "Tab", "Enter");
  assert.equal((await made).status(), 200);
  await frames(page);
  await screenshot(page, "play-signed-in");

  await page.goto(`${server.origin}/play?game=default`);
  await playsAs("Countess");
  await killAndRestart();
  await playsAs("Countess");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /Countess|token|a long password/);
});

test("a guest plays with no error in the console", LIMIT, async (t) => {
  const [page, errors] = [await visitor(t), []];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(`${server.origin}/play?game=default`);
  await joinAs(page, "Bob");
  assert.deepEqual(errors, []);
});
