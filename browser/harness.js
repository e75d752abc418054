// The real program, a real browser, and a player.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

/** `chromium` or `firefox`. */
export const BROWSER = process.env.REJOIN_BROWSER ?? "chromium";
export const ADMIN_TOKEN = "a-token-for-the-tests";
export const PROGRAM = process.env.REJOIN_PROGRAM ?? fileURLToPath(new URL("../target/debug/rejoin", import.meta.url));

/** Finds a port for a server that restarts. It lies below those that the kernel gives out, so nothing takes it meanwhile. */
export async function sparePort(port = 10_100) {
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch {
    return sparePort(port + 1);
  }
  await once(probe.close(), "close");
  return port;
}

/** Starts a server on `data`. Port 0 picks a free one. */
export async function serve(data, httpPort = 0, moreFlags = [], address = "127.0.0.1") {
  const flags = `serve --bind ${address} --master-port 0 --nat-port 0 --game-port 0 --http-port ${httpPort} --data`;
  const env = { ...process.env, REJOIN_ADMIN_TOKEN: ADMIN_TOKEN };
  const child = spawn(PROGRAM, [...flags.split(" "), data, ...moreFlags], { env, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  let banner = "";
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    banner += chunk;
    if (banner.includes("Ctrl-C")) break;
  }
  const [link, origin, port] = banner.match(/(http:\/\/127[.\d]+:(\d+))\/admin\S*/);
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  return { link, origin, port, kill };
}

function onPath(...names) {
  return process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** `CHROMIUM` or `FIREFOX` names the browser, if it is not on the PATH. `flags` are for Chromium, and `preferences` for Firefox. */
export function launch({ flags = ["--disable-gpu"], preferences = {}, downloadsPath } = {}) {
  if (BROWSER === "chromium") {
    const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
    return chromium.launch({ executablePath, downloadsPath, args: [...flags, "--disable-quic"] });
  }
  if (BROWSER !== "firefox") throw new Error(`REJOIN_BROWSER is ${BROWSER}, and not chromium or firefox`);
  // A proxy that is not there keeps Firefox's own requests on this machine. Loopback goes around it.
  const nowhere = { "network.proxy.type": 1, "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": 9, "network.proxy.failover_direct": false };
  return firefox.launch({
    channel: "moz-firefox",
    downloadsPath,
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
    // It has WebGL only on a display.
    headless: !process.env.DISPLAY,
    firefoxUserPrefs: { ...nowhere, "webgl.force-enabled": true, ...preferences },
  });
}

/** Playwright adds the style `body {}` for a screenshot, and Firefox reports it as the page's own fault. */
export const isPagesOwn = (error) => !error.message.includes("sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=");

/** Opens a page. `faults` collects its errors, and any sign that somebody's text has run as code. */
export async function watchedPage(browser) {
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => isPagesOwn(error) && faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  const click = (role, name) => page.getByRole(role, { name, exact: true }).last().click();
  const sees = (text) => page.getByText(text).first().waitFor();
  return { page, faults, click, sees };
}

/** Joins as a real client would, from a page of its own. `closed` settles when the server hangs up. */
export async function play(browser, origin, session, name, line) {
  const page = await browser.newPage();
  await page.goto(`${origin}/healthz`);
  const closed = page.evaluate(({ url, name, line }) => new Promise((resolve) => {
    const socket = Object.assign(new WebSocket(url), { binaryType: "arraybuffer", onclose: () => resolve() });
    const send = (kind, size, ...fields) => {
      const packet = new Uint8Array(4 + size);
      packet.set([kind & 255, kind >> 8]);
      for (const [offset, value] of fields) packet.set(value.charAt ? new TextEncoder().encode(value) : [value], 4 + offset);
      socket.send(packet);
    };
    let slot;
    socket.onmessage = ({ data }) => {
      const kind = new DataView(data).getUint16(0, true);
      slot ??= new Uint8Array(data)[4];
      if (kind === 106) send(1, 1, [0, slot]);
      if (kind === 404) send(405, 8);
      if (kind !== 116) return;
      send(201, 122, [0, slot], [17, name]);
      send(4, 17, [0, slot]);
      send(203, 2, [0, slot], [1, 2]);
      send(202, 131, [0, 254], [1, `${name} : ${line}`]);
    };
  }), { url: `${origin.replace("http", "ws")}/bv2/${session}`, name, line });
  return { closed };
}

/** Fails on what axe-core counts as a serious or critical fault of accessibility. */
export async function checkAccess(page, name) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const faults = violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  if (faults.length > 0) throw new Error(`${name} is not accessible:\n${faults.join("\n")}`);
}

/** With `REJOIN_SCREENSHOTS` set to a folder, saves the page there. */
export async function screenshot(page, name) {
  const folder = process.env.REJOIN_SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`) });
}

/** Checks that the page fits and is accessible, on a phone in light colours and on a desktop in dark ones. */
export async function review(page, name) {
  for (const [device, width, height, colorScheme] of [["phone", 390, 800, "light"], ["desktop", 1280, 800, "dark"]]) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await screenshot(page, `${name}-${device}`);
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    if (overflow > 0) throw new Error(`${name} is ${overflow} pixels too wide for a ${device}`);
    await checkAccess(page, `${name} on a ${device}`);
  }
}
