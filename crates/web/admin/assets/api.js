// Talking to /admin/api.

const REFRESH_MS = 2000;
const PATIENCE_MS = 15_000;

/** A message that starts with any other word may start with a name, such as sv_maxPing, which a capital would change. */
const ORDINARY_START = /^(an?|another|cannot|earlier|no|only|passwords|port|sign|somebody|that|the|there|this|too|two|wrong)(?= )/;

export class Refusal extends Error {
  /** @param {number} status 0 if the server did not answer. @param {string} message @param {string} [code] */
  constructor(status, message, code) {
    super(message.replace(ORDINARY_START, (word) => word[0].toUpperCase() + word.slice(1)).replace(/[^.?!]$/, "$&."));
    this.status = status;
    this.code = code;
  }
}

/** Fires "trouble" when `troubles` may have changed, and "rights" when the sign-in has ended or its role has changed. */
export const connection = Object.assign(new EventTarget(), { troubles: /** @type {Map<unknown, string>} */ (new Map()), csrfToken: "" });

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
    signal: method === "GET" ? AbortSignal.timeout(PATIENCE_MS) : null,
  }).catch(() => null);
  if (response?.status === 204) return null;
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (response?.status === 401 && connection.csrfToken) {
    connection.csrfToken = "";
    connection.dispatchEvent(new Event("rights"));
  }
  if (response && answer?.message) throw new Refusal(response.status, answer.message, answer.error);
  // Whatever has no message of ours comes from a proxy.
  if (response && !response.ok && response.status < 500) throw new Refusal(response.status, `the request was refused on its way, with status ${response.status}`);
  throw new Refusal(0, "the server does not answer");
}

/** Returns a function that loads and shows something, but never in place of what a later call has shown.
 * @template T @param {() => Promise<T>} load @param {(loaded: T) => void} show */
export function latest(load, show) {
  let [calls, shown] = [0, 0];
  return async () => {
    const call = ++calls;
    const loaded = await load();
    if (call < shown) return;
    shown = call;
    show(loaded);
  };
}

/** Runs `refresh` now, and every two seconds while the page is in view. Only the first failure is thrown.
 * @param {AbortSignal} signal @param {() => Promise<void>} refresh */
export async function keepFresh(signal, refresh) {
  await refresh();
  /** @param {unknown} [error] */
  const noteOutcome = (error) => {
    const isOutage = error instanceof Refusal && [0, 503].includes(error.status) && !signal.aborted;
    if (isOutage) connection.troubles.set(refresh, `${error.message} What this page shows may be out of date. Still trying…`);
    else connection.troubles.delete(refresh);
    connection.dispatchEvent(new Event("trouble"));
  };
  const again = async () => {
    if (signal.aborted) return noteOutcome();
    if (!document.hidden) await refresh().then(() => noteOutcome(), noteOutcome);
    setTimeout(again, REFRESH_MS);
  };
  setTimeout(again, REFRESH_MS);
}

/** Follows a session's frames. A browser opens six connections to a server at most, so only the tab
 * that was last in front keeps a stream open. The others ask for one frame at a time.
 * @param {SessionVisit} visit @param {(frame: Frame) => void} show */
export function watch({ url, signal }, show) {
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
      if (events?.readyState === EventSource.CLOSED) setTimeout(() => signal.aborted || open(once), 3000);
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
