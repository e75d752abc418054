// Talking to /admin/api.

export class Refusal extends Error {
  /** @param {number} status 0 if the server did not answer. @param {string} message @param {string} [code] */
  constructor(status, message, code) {
    super(`${message.charAt(0).toUpperCase()}${message.slice(1).replace(/[^.?]$/, "$&.")}`);
    this.status = status;
    this.code = code;
  }
}

/** Fires "change" when `trouble` may have changed, and "signed-out". */
export const connection = Object.assign(new EventTarget(), { trouble: "", csrfToken: "" });

/** @param {string} trouble Empty if there is none. */
function noteTrouble(trouble) {
  connection.trouble = trouble;
  connection.dispatchEvent(new Event("change"));
}

/** @param {string} method @param {string} path @param {unknown} [body] JSON, or a file. @returns {Promise<any>} */
export async function api(method, path, body) {
  const isFile = body instanceof Blob;
  const response = await fetch(`admin/api${path}`, {
    method,
    headers: {
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
      "X-CSRF-Token": connection.csrfToken,
      // A proxy may serve us under a path, which the cookies must then name.
      "X-Page-Prefix": new URL(".", location.href).pathname,
    },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => null);
  noteTrouble(response ? "" : "The server does not answer. Still trying…");
  if (!response) throw new Refusal(0, "the server does not answer");

  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  if (response.status === 401 && connection.csrfToken) connection.dispatchEvent(new Event("signed-out"));
  throw new Refusal(response.status, answer?.message ?? `the server answered ${response.status}`, answer?.error);
}

/** Runs `refresh` now, and every two seconds while the page is in view. Only the first failure is thrown.
 * @param {AbortSignal} signal @param {() => Promise<void>} refresh */
export async function keepFresh(signal, refresh) {
  await refresh();
  const again = async () => {
    if (signal.aborted) return;
    if (!document.hidden) await refresh().catch((error) => error.status === 503 && noteTrouble(`${error.message} What this page shows may be out of date.`));
    setTimeout(again, 2000);
  };
  setTimeout(again, 2000);
}

/** Follows a session's frames. A browser opens six connections to a server at most, so only the tab
 * that was last in front keeps a stream open. The others ask for one frame at a time.
 * @param {SessionVisit} visit @param {(frame: Frame) => void} show */
export function watch({ url, signal, reload }, show) {
  const tabs = new BroadcastChannel("streaming");
  /** @type {EventSource | undefined} */
  let events;
  let seen = "0";
  /** @param {boolean} once */
  const open = (once) => {
    events?.close();
    events = new EventSource(`admin/api${url}/live?once=${once}&after=${seen}`);
    events.onmessage = (event) => {
      seen = event.lastEventId;
      show(JSON.parse(event.data));
    };
    // The browser reconnects by itself, except after a refusal.
    events.onerror = () => {
      if (events?.readyState === EventSource.CLOSED) setTimeout(() => signal.aborted || reload(), 3000);
    };
  };
  const lead = () => {
    tabs.postMessage("mine");
    open(false);
  };
  tabs.onmessage = () => open(true);
  addEventListener("focus", lead, { signal });
  signal.addEventListener("abort", () => [events, tabs].forEach((it) => it?.close()));
  if (signal.aborted) tabs.close();
  else lead();
}

/** @param {Me} me @param {Role} role */
export function isAtLeast(me, role) {
  const roles = ["viewer", "moderator", "owner"];
  return roles.indexOf(me.role) >= roles.indexOf(role);
}
