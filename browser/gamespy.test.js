import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { review } from "./harness.js";
import { stage } from "./stage.js";

const HOSTILE = "<img src=x onerror=alert(1)>";
// Games know only the standard ports. Linux has a loopback address to spare for them.
const [SERVER, HOME] = process.platform === "linux" ? [`127.78.${process.pid % 250}.1`, "127.0.0.11"] : ["127.0.0.1", "127.0.0.1"];

/** Lists a host of Deus Ex, which gives no proof, and only has to echo. */
async function host(status) {
  const socket = createSocket("udp4").bind(0, HOME);
  const ask = async (text) => {
    socket.send(text, 27900, SERVER);
    return String((await once(socket, "message"))[0]);
  };
  socket.send("\\heartbeat\\0\\gamename\\<b>karts", 27900, SERVER);
  await ask(await ask("\\heartbeat\\0\\gamename\\deusex"));
  await new Promise((sent) => socket.send(`${status}\\final\\`, 27900, SERVER, sent));
  socket.close();
}

/** Sends text to one of the server's TCP ports, and returns the socket once the answer has `wanted` in it. */
async function tell(port, text, wanted) {
  const socket = connect({ host: SERVER, port, localAddress: HOME });
  socket.heard = "";
  socket.on("data", (bytes) => (socket.heard += bytes)).write(text);
  while (!socket.heard.includes(wanted)) await once(socket, "data");
  return socket;
}

const start = (t) => stage(t, { flags: ["--gamespy"], address: SERVER });

test("a player finds how to connect a GameSpy game, and an operator bans a host", { timeout: 120_000 }, async (t) => {
  const { server, page, faults, click, sees, loses, becomeOwner } = await start(t);

  await page.goto(server.origin);
  await sees("Nobody is hosting right now");
  await host("\\hostname\\Liberty Island\\mapname\\DXMP_Smuggler\\numplayers\\2\\maxplayers\\8\\player_0\\JC\\player_1\\Paul");
  await host(`\\hostname\\${HOSTILE}\\mapname\\${"W".repeat(255)}\\password\\True`);
  await sees(HOSTILE);
  await page.getByText("Lines for your hosts file").click();
  await sees(`${SERVER}  deusex.available.gamespy.com`);
  await page.getByRole("button", { name: "Show its lines" }).scrollIntoViewIfNeeded();
  await review(page, "gamespy-public");
  await page.getByLabel("A game's title").fill("halo");
  await click("button", "Show its lines");
  await sees("halor.ms6.gamespy.com");

  await becomeOwner();
  await click("link", "GameSpy");
  await sees(HOSTILE);
  await review(page, "gamespy-hosts");
  await click("link", "Unknown games");
  await sees("<b>karts");
  await review(page, "gamespy-unknown");
  await click("link", "Negotiations");
  await sees("No negotiation yet");

  await click("link", "Hosts");
  await page.getByLabel("Search hosts").fill("liberty");
  await loses(HOSTILE);
  await click("button", `Ban ${HOME}`);
  await click("button", "Ban");
  await sees("Nothing found");
  assert.deepEqual(faults, []);
});

test("an owner reads an unpatched player's room, kicks them, and deletes a profile", { timeout: 120_000 }, async (t) => {
  const { page, faults, click, sees, becomeOwner } = await start(t);
  const login = await tell(29900, "\\newuser\\\\email\\tony@example.org\\nick\\proskater\\password\\900\\productid\\10160\\id\\1\\final\\", "\\nur\\");
  login.destroy();
  const lines = ["PASS thug", "USER x 0 * :x", "NICK Tony", "JOIN #ramp", `TOPIC #ramp :${HOSTILE}`, "PRIVMSG #ramp :Anybody here?", "PING done", ""];
  const chat = await tell(6667, lines.join("\r\n"), "PONG");
  const closed = once(chat, "close");

  await becomeOwner();
  await click("link", "Lobby");
  await sees("Anybody here?");
  await sees(HOSTILE);
  await review(page, "gamespy-rooms");
  await click("button", "Manage Tony");
  await click("button", "Kick");
  await closed;
  assert.match(chat.heard, /ERROR :/);

  await click("link", "Profiles");
  await page.getByLabel("Find a profile").fill("tony@example.org");
  await click("button", "Game password");
  await page.getByLabel("New game password").fill("ollie");
  await click("button", "Save");
  await sees("Saved");
  await review(page, "gamespy-profiles");
  await click("button", "Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await sees("No profile found");
  assert.deepEqual(faults, []);
});
