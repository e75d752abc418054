// The game by touch. Only Chromium can be given several fingers, so this runs in no other browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { frames, gameShows, LIMIT, server, serverHears, serverSees, serverSeesItMove, visitor } from "./game.js";
import { checkAccess, screenshot } from "./harness.js";

/** On its side, a pixel is a unit of the game's compact layout. */
const [UPRIGHT, SIDEWAYS] = [{ width: 420, height: 840 }, { width: 840, height: 420 }];
const PLACES = { name: [420, 184], chat: [715, 36], menu: [807, 36], allGames: [617, 386] };
const [LEFT_THUMB, RIGHT_THUMB] = [{ id: 1, x: 150, y: 280 }, { id: 2, x: 650, y: 280 }];

test("on a phone, a visitor opens the public page, names itself, joins, moves, shoots, chats and leaves", LIMIT, async (t) => {
  const page = await visitor(t, { viewport: UPRIGHT, hasTouch: true, isMobile: true });
  const screen = await page.context().newCDPSession(page);
  const [field, hint] = [page.getByRole("textbox"), page.getByText("Turn your phone")];
  const tap = async (place) => {
    await page.touchscreen.tap(...PLACES[place]);
    await frames(page);
  };
  /** Pushes each of the thumbs' sticks for a second. */
  const push = async (thumbs, [across, down]) => {
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: thumbs });
    await frames(page);
    const touchPoints = thumbs.map(({ id, x, y }) => ({ id, x: x + 50 * across, y: y + 50 * down }));
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    await sleep(1000);
    await screenshot(page, "phone-playing");
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };

  await page.goto(server.origin);
  await page.getByRole("link", { name: /^Play / }).tap();
  await gameShows(page);
  await hint.waitFor();
  await screenshot(page, "phone-upright");
  await page.setViewportSize(SIDEWAYS);
  await hint.waitFor({ state: "hidden" });
  await frames(page);

  await tap("name");
  // A phone's keyboard sends text, and no keys.
  await page.keyboard.insertText("Łucja");
  await page.waitForFunction(() => document.activeElement.value === "Lucja");
  await screenshot(page, "phone-name");
  await checkAccess(page, "the phone's keyboard");
  await page.getByRole("button", { name: "OK" }).tap();
  const spawn = await serverSees("it spawn under its name", ({ person }) => person?.name === "Lucja" && person.body?.at);
  assert.ok(await field.isHidden());

  await serverSeesItMove(spawn, (way) => push([LEFT_THUMB], [[0, -1], [1, 0], [0, 1], [-1, 0]][way]));
  await serverSees("it shoot", ({ shots }) => shots.length > 0, () => push([LEFT_THUMB, RIGHT_THUMB], [1, 0]));

  await tap("chat");
  await screen.send("Input.imeSetComposition", { text: "żół", selectionStart: 3, selectionEnd: 3 });
  await frames(page);
  assert.equal(await field.inputValue(), "żół", "a word is left alone until it is finished");
  await page.keyboard.insertText("żółć");
  await page.waitForFunction(() => document.activeElement.value === "zolc");
  await screenshot(page, "phone-chat");
  await page.keyboard.press("Enter");
  await serverHears("Lucja : zolc");

  await tap("menu");
  await screenshot(page, "phone-menu");
  await page.touchscreen.tap(...PLACES.allGames);
  await page.getByRole("heading", { name: "How to join" }).waitFor();
  await serverSees("it leave", ({ person }) => !person);
});
