// WebSockets that the module can poll.

/** As in sockets.rs. A state can also be the HTTP status of a refusal. */
const [CONNECTING, OPEN, FAILED, TIMED_OUT, FLOODED, CLOSED] = [0, 1, 2, 3, 4, 5];

const PATIENCE_MS = 10_000;
/** A browser reads whatever a server sends, so the limit has to be here. */
const MOST_UNREAD_BYTES = 16 << 20;
/** About what a message costs beside its bytes. */
const OVERHEAD_BYTES = 128;

/** The status of an address that is a WebSocket's, when it is asked for as a page. */
const UPGRADE_REQUIRED = 426;

/** A browser does not say why a WebSocket was refused, but the page's own server can be asked. @param {string} url */
async function refusal(url) {
  const address = new URL(url.replace(/^ws/, "http"));
  const answer = address.origin === location.origin ? await fetch(address).catch(() => undefined) : undefined;
  return answer && answer.status >= 400 && answer.status !== UPGRADE_REQUIRED ? answer.status : FAILED;
}

class Connection {
  state = CONNECTING;
  /** @type {Uint8Array[]} */
  #unread = [];
  #unreadBytes = 0;

  /** @param {string} url */
  constructor(url) {
    this.socket = new WebSocket(url);
    this.socket.binaryType = "arraybuffer";
    const timer = setTimeout(() => this.end(TIMED_OUT), PATIENCE_MS);
    this.socket.addEventListener("open", () => {
      clearTimeout(timer);
      this.state = OPEN;
    });
    this.socket.addEventListener("close", async () => this.end(this.state === CONNECTING ? await refusal(url) : CLOSED));
    this.socket.addEventListener("message", ({ data }) => {
      if (typeof data === "string") return;
      this.#unreadBytes += data.byteLength + OVERHEAD_BYTES;
      if (this.#unreadBytes > MOST_UNREAD_BYTES) this.end(FLOODED);
      else this.#unread.push(new Uint8Array(data));
    });
  }

  receive() {
    const message = this.#unread.shift();
    if (message) this.#unreadBytes -= message.length + OVERHEAD_BYTES;
    return message;
  }

  /** The first reason is the one that counts. @param {number} state */
  end(state) {
    if (this.state === CONNECTING || this.state === OPEN) this.state = state;
    this.socket.close();
  }
}

/**
 * @param {import("./memory.js").Memory} memory
 * @param {AbortSignal} signal Closes them all, which a module that has crashed cannot.
 * @returns {import("./memory.js").Imports}
 */
export function sockets(memory, signal) {
  /** @type {Map<number, Connection>} */
  const connections = new Map();
  let lastHandle = 0;
  signal.addEventListener("abort", () => connections.forEach((connection) => connection.end(CLOSED)));

  return {
    open_socket(text, length) {
      const url = memory.text(text, length);
      try {
        connections.set(++lastHandle, new Connection(url));
        return lastHandle;
      } catch {
        const isMixed = location.protocol === "https:" && url.startsWith("ws:");
        memory.answer(isMixed ? "a page that came over HTTPS can reach only wss:// addresses" : "the browser does not allow that address");
        return 0;
      }
    },
    socket_state: (handle) => connections.get(handle)?.state ?? CLOSED,
    send_message(handle, message, length) {
      const socket = connections.get(handle)?.socket;
      if (socket?.readyState === WebSocket.OPEN) socket.send(memory.bytes(message, length));
    },
    receive_message(handle) {
      const message = connections.get(handle)?.receive();
      if (message) memory.answer(message);
      return message !== undefined;
    },
    queued_bytes: (handle) => connections.get(handle)?.socket.bufferedAmount ?? 0,
    close_socket(handle) {
      connections.get(handle)?.end(CLOSED);
      connections.delete(handle);
    },
  };
}
