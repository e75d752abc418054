// Talking to /admin/api.

export class Refusal extends Error {
  /** @param {number} status 0 if the server did not answer. @param {string} message */
  constructor(status, message) {
    super(`${message.charAt(0).toUpperCase()}${message.slice(1).replace(/[^.?]$/, "$&.")}`);
    this.status = status;
  }
}

/** Fires "change" when the server stops or starts answering, and "signed-out". */
export const connection = Object.assign(new EventTarget(), { lost: false, csrfToken: "" });

/** @param {boolean} lost */
function noteConnection(lost) {
  connection.lost = lost;
  connection.dispatchEvent(new Event("change"));
}

/** @param {string} method @param {string} path @param {unknown} [body] JSON, or a file. @returns {Promise<any>} */
export async function api(method, path, body) {
  const isFile = body instanceof Blob;
  const response = await fetch(`/admin/api${path}`, {
    method,
    headers: {
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
      "X-CSRF-Token": connection.csrfToken,
    },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => null);
  noteConnection(!response);
  if (!response) throw new Refusal(0, "the server does not answer");

  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  if (response.status === 401 && connection.csrfToken) connection.dispatchEvent(new Event("signed-out"));
  throw new Refusal(response.status, answer?.message ?? `the server answered ${response.status}`);
}

/** Runs `refresh` now, and every two seconds while the page is in view. Only the first failure is thrown.
 * @param {AbortSignal} signal @param {() => Promise<void>} refresh */
export async function keepFresh(signal, refresh) {
  await refresh();
  const again = async () => {
    if (signal.aborted) return;
    if (!document.hidden) await refresh().catch(() => {});
    setTimeout(again, 2000);
  };
  setTimeout(again, 2000);
}

/** Follows a session's frames. @param {SessionVisit} visit @param {(frame: Frame) => void} show */
export function watch({ url, signal, reload }, show) {
  const events = new EventSource(`/admin/api${url}/live`);
  events.onmessage = (event) => show(JSON.parse(event.data));
  // The browser reconnects by itself, except after a refusal.
  events.onerror = () => {
    if (events.readyState === EventSource.CLOSED) setTimeout(() => signal.aborted || reload(), 3000);
  };
  signal.addEventListener("abort", () => events.close());
}

/** @param {Me} me @param {Role} role */
export function isAtLeast(me, role) {
  const roles = ["viewer", "moderator", "owner"];
  return roles.indexOf(me.role) >= roles.indexOf(role);
}
