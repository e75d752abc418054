// HTTP requests that the module can poll.

/** As in requests.rs. Any other status is HTTP's. */
const [UNDER_WAY, FAILED] = [0, 1];
/** The longest wait for the next part of an answer. */
const PATIENCE_MS = 20_000;

/** @typedef {{ status: number, answer: string | Uint8Array }} Outcome */

/**
 * @param {string} url @param {string} json @param {number} mostBytes @param {AbortController} abort
 * @returns {Promise<Outcome>}
 */
async function exchange(url, json, mostBytes, abort) {
  const wait = () => setTimeout(() => abort.abort(), PATIENCE_MS);
  let timer = wait();
  try {
    const post = json ? { method: "POST", headers: { "Content-Type": "application/json" }, body: json } : {};
    const response = await fetch(url, { ...post, redirect: "error", signal: abort.signal });
    const reader = response.body?.getReader();
    const parts = [];
    let length = 0;
    for (let part; (part = (await reader?.read())?.value); ) {
      clearTimeout(timer);
      timer = wait();
      length += part.length;
      if (length > mostBytes) return { status: FAILED, answer: `it is over the limit of ${mostBytes / 2 ** 20} MiB` };
      parts.push(part);
    }
    return { status: response.status, answer: new Uint8Array(await new Blob(parts).arrayBuffer()) };
  } catch {
    return { status: FAILED, answer: "the server cannot be reached" };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {import("./memory.js").Memory} memory @returns {import("./memory.js").Imports} */
export function requests(memory) {
  /** @type {Map<number, Outcome & { abort: AbortController }>} */
  const all = new Map();
  let lastHandle = 0;

  return {
    send_request(url, urlLength, json, jsonLength, mostBytes) {
      const request = { status: UNDER_WAY, answer: "", abort: new AbortController() };
      all.set(++lastHandle, request);
      exchange(memory.text(url, urlLength), memory.text(json, jsonLength), mostBytes, request.abort).then((outcome) => Object.assign(request, outcome));
      return lastHandle;
    },
    request_status(handle) {
      const { status = FAILED, answer = "" } = all.get(handle) ?? {};
      memory.answer(answer);
      return status;
    },
    end_request(handle) {
      all.get(handle)?.abort.abort();
      all.delete(handle);
    },
  };
}
