// A community's match night, from the first sign-in to a visitor who watches the demo.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { api, frames, gameShows, hold, LIMIT, press, seekToNextCapture, server, serverSees, viewerShows, VIEWPORT, visitor } from "./game.js";
import { review, screenshot } from "./harness.js";
import { OriginalClient } from "./original.js";
import { operator } from "./stage.js";

/** The flags are near each other, and the spawn points are out of the way between them. */
const MAP = `[grid]
# # # # # # # # #
# * . . . . . * #
# . . . . . . . #
# . . B . R . . #
# # # # # # # # #
`;
const [BLUE_FLAG, RED_FLAG] = [[3.5, 1.5], [5.5, 1.5]];

/** Stands in for Discord. `heard` settles with the first message that has some words. */
async function mockDiscord(t) {
  const messages = [];
  const receiver = createServer(async (request, response) => {
    messages.push(await json(request));
    response.writeHead(204).end();
    receiver.emit("message");
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  t.after(() => receiver.close());
  const heard = async (words) => {
    const find = () => messages.find((message) => JSON.stringify(message).includes(words));
    while (!find()) await once(receiver, "message");
    return find();
  };
  return { url: `http://127.0.0.1:${receiver.address().port}/api/webhooks/1/token`, heard };
}

async function makeProfile(page, name) {
  await page.goto(`${server.origin}/`);
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await page.getByLabel("Your name", { exact: true }).fill(name);
  await page.getByLabel("Choose a login").fill(name.toLowerCase());
  await page.getByLabel("Choose a password").fill("correct horse");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: `Signed in as ${name}` }).waitFor();
}

/** Joins with the original client, and types the line that the player's page shows. */
async function joinWithCode(t, page, name) {
  const client = new OriginalClient((await (await api("GET", "/sessions/default")).json()).port, name);
  t.after(client.hangUp);
  await client.hears("has an owner");
  await page.reload();
  await page.getByRole("button", { name: "Get a code" }).click();
  client.say(await page.getByText(/^!login /).textContent());
  await client.hears(`You are signed in as ${name}`);
  return client;
}

async function capture(client, count) {
  await client.spawn();
  await client.rollTo(BLUE_FLAG);
  await serverSees("the flag taken", ({ flags }) => flags[0].carried);
  await client.rollTo(RED_FLAG);
  await serverSees("the capture", ({ scores }) => scores[1] === count);
}

const cells = (page, name) => page.getByRole("row").filter({ hasText: name }).locator("td").allInnerTexts();

test("two teams sign in, ready up and play, and the result, the ladder, Discord and the demo agree", LIMIT, async (t) => {
  const discord = await mockDiscord(t);
  await api("POST", "/webhooks", { url: discord.url, format: "discord" });
  await api("PATCH", "/sessions/default", { variables: { sv_timeToSpawn: 0 } });
  const [moderator, adas, bobs] = [await visitor(t), await visitor(t), await visitor(t)];
  await makeProfile(adas, "Ada");
  await makeProfile(bobs, "Bob");
  await review(bobs, "account");

  await moderator.goto(server.link);
  await moderator.getByLabel("Name", { exact: true }).fill("Oz");
  await moderator.getByLabel("Password", { exact: true }).fill("correct horse");
  await moderator.keyboard.press("Enter");
  await moderator.getByText("People playing").waitFor();
  await operator(server.origin)("PUT", "/maps/CTF-Yard.map", Buffer.from(MAP));
  await moderator.goto(`${server.origin}/admin#/sessions/default/match`);
  for (const [label, text] of [["Blue team", "Owls"], ["Blue roster", "Ada"], ["Red team", "@everyone"], ["Red roster", "bob\n"], ["Captures or points to win", "2"]]) {
    await moderator.getByLabel(label, { exact: true }).fill(text);
  }
  await moderator.getByLabel("Map 1").selectOption("CTF-Yard");
  await review(moderator, "match-form");
  await moderator.getByRole("button", { name: "Set up the match" }).click();
  await moderator.getByText("Waiting for Ada to join Owls.").waitFor();
  await review(moderator, "match-warm-up");

  let bob = await joinWithCode(t, bobs, "Bob");
  await bob.until(() => bob.team === 1);
  bob.say("!ready");
  await adas.goto(`${server.origin}/play?game=default`);
  await gameShows(adas);
  await serverSees("Ada on her team", ({ players }) => players.some(({ name, team }) => name === "Ada" && team === "blue"));
  await frames(adas);
  await screenshot(adas, "warm-up");
  await press(adas, "KeyT");
  await adas.keyboard.type("!ready");
  await press(adas, "Enter");
  await bob.hears("Owls against @everyone is live");

  // She fires at the wall above her.
  await adas.mouse.move(VIEWPORT.width / 2, 10);
  await serverSees("Ada shoot", ({ shots }) => shots.length > 0, () => hold(adas.mouse, undefined, 300));
  await capture(bob, 1);
  bob.hangUp();
  bob = await joinWithCode(t, bobs, "Bob");
  await bob.until(() => bob.team === 1 && bob.score === 1);
  bob.say("!report the Owls' babo is too round");
  await capture(bob, 2);
  await bob.hears("Owls 0, @everyone 2.");
  bob.hangUp();
  await adas.goto(`${server.origin}/healthz`);

  const { embeds: [{ description }], allowed_mentions } = await discord.heard("matches/");
  assert.ok(description.startsWith("`Owls` **0 – 2** `@everyone`"), description);
  assert.deepEqual(allowed_mentions, { parse: [] });
  await moderator.goto(`${server.origin}/admin#/reports`);
  await moderator.getByRole("heading", { name: "the Owls' babo is too round" }).waitFor();
  await review(moderator, "reports");
  await moderator.getByRole("link", { name: "Bob", exact: true }).click();
  await moderator.getByRole("button", { name: "Ban Bob" }).first().waitFor();
  await review(moderator, "visitors");

  const guest = await visitor(t);
  await guest.goto(description.match(/http\S+matches\/\d+/)[0]);
  assert.match(await guest.getByRole("heading", { level: 1 }).innerText(), /^@everyone\b.*2 : 0/);
  const [winner, loser] = [await cells(guest, "Bob"), await cells(guest, "Ada")];
  assert.deepEqual([winner[0], loser[0], loser[5]], ["2", "0", "0%"]);
  const result = guest.url();
  await guest.goto(`${server.origin}/ladder/ctf`);
  const [first, second] = [await cells(guest, "Bob"), await cells(guest, "Ada")];
  assert.deepEqual([first, second], [["1", "Bob", winner.at(-1).split(" ")[0], "1", "1"], ["2", "Ada", loser.at(-1).split(" ")[0], "1", "0"]]);

  await guest.goto(result);
  await guest.getByRole("link", { name: "Watch", exact: true }).click();
  assert.deepEqual((await seekToNextCapture(guest, { fromStart: true })).scores, [0, 0]);
  await press(guest, "Space");
  const { problem } = await viewerShows(guest, ({ scores }) => scores[1] > 0);
  await screenshot(guest, "capture");
  await press(guest, "End");
  assert.deepEqual([problem, (await viewerShows(guest, ({ state }) => state !== "playing")).scores], [null, [0, 2]]);
});
