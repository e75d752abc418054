// The frame around the pages, and the way from a URL's fragment to one of them.

import { api, connection, isAtLeast, keepFresh, Refusal } from "./api.js";
import { fill, h, update } from "./dom.js";
import { accounts } from "./pages/accounts.js";
import { audit } from "./pages/audit.js";
import { bans } from "./pages/bans.js";
import { choosePassword, signIn, waysOut } from "./pages/entrance.js";
import { gamespy } from "./pages/gamespy.js";
import { lobbyService } from "./pages/lobby.js";
import { maps } from "./pages/maps.js";
import { matches } from "./pages/matches.js";
import { nodes } from "./pages/nodes.js";
import { overview } from "./pages/overview.js";
import { profile } from "./pages/profile.js";
import { reports } from "./pages/reports.js";
import { server } from "./pages/server.js";
import { session } from "./pages/session.js";
import { webhooks } from "./pages/webhooks.js";
import { button, empty, messageOf, noSuchPage, problemLine } from "./widgets.js";

/** Every screen, by the first part of its URL's fragment. Those with a label are in the menu.
 * @type {Record<string, {label?: string, role: Role, draw: (visit: Visit) => Promise<Child>}>} */
const PAGES = {
  "": { label: "Overview", role: "viewer", draw: overview },
  sessions: { role: "viewer", draw: session },
  maps: { label: "Maps", role: "viewer", draw: maps },
  matches: { label: "Matches", role: "viewer", draw: matches },
  lobby: { label: "Lobby", role: "viewer", draw: lobbyService },
  gamespy: { label: "GameSpy", role: "viewer", draw: gamespy },
  reports: { label: "Reports", role: "moderator", draw: reports },
  bans: { label: "Bans", role: "moderator", draw: bans },
  nodes: { label: "Nodes", role: "viewer", draw: nodes },
  audit: { label: "Audit log", role: "moderator", draw: audit },
  accounts: { label: "Accounts", role: "owner", draw: accounts },
  webhooks: { label: "Webhooks", role: "owner", draw: webhooks },
  server: { label: "Server", role: "owner", draw: server },
  me: { role: "viewer", draw: profile },
};

const root = document.getElementById("app") ?? document.body;
const offline = problemLine();
let leaving = new AbortController();

/** @param {Me} me @param {string} current @param {Child} content */
function shell(me, current, content) {
  /** @param {string} name @param {string} label */
  const link = (name, label) => h("a", { href: `#/${name}`, "aria-current": name === current && "page" }, label);
  const menu = Object.entries(PAGES).map(([name, { label, role }]) => label && isAtLeast(me, role) && link(name, label));
  const main = h("main", { class: "stack", tabindex: -1 }, h("div", { class: "alerts" }, offline), content);
  return h("div", { class: "shell" },
    button("Skip to the content", () => main.focus(), { class: "skip" }),
    h("div", { class: "sidebar" },
      h("a", { class: "brand", href: "#/" }, h("img", { src: "assets/icon.svg", alt: "" }), "rejoin"),
      h("nav", { "aria-label": "Main" }, menu, h("a", { class: "last", href: "./" }, "Public page"), link("me", "Your account"))),
    main);
}

/** @param {unknown} error */
const failure = (error) => empty("That did not work", messageOf(error), button("Try again", navigate));

/** @param {AbortSignal} signal @returns {Promise<Child>} */
async function draw(signal) {
  const [name = "", ...path] = location.hash.slice("#/".length).split("/");
  if (name === "welcome" || name === "password") return choosePassword(path[0] ?? "", goHome);
  /** @type {Me | Refusal} */
  const me = await api("GET", "/me").catch((error) => (error instanceof Refusal && [401, 403].includes(error.status) ? error : Promise.reject(error)));
  if (me instanceof Refusal) return me.code === "plain_http" ? waysOut() : (name === "refused" ? signIn(path[0], goHome) : signIn(undefined, navigate));
  connection.csrfToken = me.csrf_token;
  // Somebody else may change the role, and another tab may sign in anew.
  keepFresh(signal, async () => {
    if (JSON.stringify(await api("GET", "/me")) !== JSON.stringify(me) && !signal.aborted) navigate();
  }).catch(() => {});

  const page = Object.hasOwn(PAGES, name) ? PAGES[name] : undefined;
  if (!page) return shell(me, name, noSuchPage());
  if (!isAtLeast(me, page.role)) return shell(me, name, empty("Not for your role", `This page is for ${page.role}s.`));
  return shell(me, name === "sessions" ? "" : name, await page.draw({ me, signal, path }).catch(failure));
}

async function navigate() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const content = await draw(signal).catch((error) => h("main", { class: "entrance" }, failure(error)));
  if (signal.aborted) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const isFirst = !root.hasChildNodes();
  fill(root, content);
  scrollTo(0, 0);
  // A tab keeps the focus. Otherwise it moves to the new page, past the menu.
  const start = root.querySelector("[autofocus]") ?? (!isFirst && !root.contains(document.activeElement) && root.querySelector("main"));
  if (start instanceof HTMLElement) start.focus({ preventScroll: true });
}

/** Leaves a one-time link, which the Back button then does not return to. */
function goHome() {
  history.replaceState(null, "", "#/");
  return navigate();
}

history.scrollRestoration = "manual";
connection.addEventListener("trouble", () => update(offline, [...connection.troubles.values()][0]));
connection.addEventListener("rights", navigate);
addEventListener("hashchange", navigate);
navigate();
