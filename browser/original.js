// A scripted stand-in for the original client. It speaks baboNet on the game's own port, and sends
// nothing that Babo Violent 2.11 would not.

import { createHash } from "node:crypto";
import { EventEmitter, on } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const GREETING_BYTES = 37;
const FRAME_MS = 1000 / 30;
/** In cells a second, which is a little below a babo's top speed. */
const SPEED = 3;

/** The four hex digits that number a batch. */
const tag = (counter) => [...createHash("md5").update(String(counter)).digest().subarray(0, 4)].map((byte) => (byte & 15).toString(16)).join("");
const textAt = (bytes, start) => bytes.subarray(start, bytes.indexOf(0, start)).filter((byte) => byte > 9).toString("latin1");

/** Splits the stream into the greeting and then packets. Each step asks for its next bytes. */
function* packets(greet, take) {
  greet(yield GREETING_BYTES);
  for (;;) {
    for (let count = (yield 9)[8]; count > 0; count--) {
      const header = yield 4;
      take(header.readUInt16LE(2), yield header.readUInt16LE(0));
    }
  }
}

export class OriginalClient {
  #socket;
  #counter;
  #news = new EventEmitter();
  #started = Date.now();
  #slot;
  #netId;
  #hasMap = false;
  #chat = [];
  /** What the server last said of this player's team, score and place. */
  team = -1;
  score = 0;
  at;

  constructor(port, name) {
    this.name = name;
    this.#socket = connect({ port, host: "127.0.0.1", noDelay: true }).on("error", () => {});
    const reader = packets((greeting) => (this.#counter = greeting.readUInt32LE(33)), (kind, body) => this.#receive(kind, body));
    let [wanted, waiting] = [reader.next().value, Buffer.alloc(0)];
    this.#socket.on("data", (bytes) => {
      waiting = Buffer.concat([waiting, bytes]);
      while (waiting.length >= wanted) [waiting, wanted] = [waiting.subarray(wanted), reader.next(waiting.subarray(0, wanted)).value];
      this.#news.emit("news");
    });
  }

  #send(kind, size, write = () => {}) {
    const packet = Buffer.alloc(4 + size);
    packet.writeUInt16LE(size);
    packet.writeUInt16LE(kind, 2);
    packet[4] = this.#slot;
    write(packet.subarray(4));
    this.#socket.write(Buffer.concat([Buffer.from(`RND1${tag(++this.#counter)}\x01`), packet]));
  }

  #receive(kind, body) {
    const isMine = body[0] === this.#slot;
    const askForMap = (start) => this.#send(209, 20, (it) => it.fill(0).write(textAt(body, start)));
    if (kind === 101 && this.#slot === undefined) [this.#slot, this.#netId] = [body[0], body.readInt32LE(4)];
    if (kind === 116) this.#send(201, 122, (it) => it.write(this.name, 17));
    // It asks for the state of the game at first, and again after each map has arrived.
    if (kind === 116 || (kind === 210 && body.readUInt16LE(0) === 0)) this.#send(4, 17);
    if (kind === 102 && !this.#hasMap) askForMap(4);
    if (kind === 210) this.#hasMap = true;
    if (kind === 123) askForMap(0);
    if (kind === 106) this.#send(1, 1);
    if (kind === 404) this.#send(405, 8);
    if (kind === 202) this.#chat.push(textAt(body, 1));
    if (kind === 203 && isMine) this.team = body.readInt8(1);
    if (kind === 133 && isMine) this.score = body.readInt16LE(6);
    if (kind === 108 && isMine) this.at = [4, 6].map((place) => body.readInt16LE(place) / 10);
    if (kind === 122) this.at = undefined;
  }

  async until(holds) {
    if (holds()) return;
    for await (const _ of on(this.#news, "news")) if (holds()) return;
  }

  hears = (words) => this.until(() => this.#chat.some((line) => line.includes(words)));

  say = (words) => this.#send(202, 131, (it) => it.fill(254, 0, 1).write(`${this.name} : \x08${words}`, 1));

  async spawn() {
    this.#send(2, 19, (it) => it.fill(10, 2, 3).write("skin10", 3));
    await this.until(() => this.at);
  }

  /** Rolls to a point in a straight line, and reports its place on every other frame. */
  async rollTo(goal) {
    for (let before = Date.now(), left = Infinity; left > 0;) {
      await sleep(2 * FRAME_MS);
      const [way, now] = [goal.map((it, axis) => it - this.at[axis]), Date.now()];
      const [length, step] = [Math.hypot(...way), (SPEED * Math.min(now - before, 200)) / 1000];
      [left, before] = [Math.max(0, length - step), now];
      this.at = left ? this.at.map((it, axis) => it + (way[axis] * step) / length) : goal;
      this.#send(204, 32, (it) => {
        it.writeInt32LE(Math.floor((now - this.#started) / FRAME_MS), 4);
        [...this.at, 0.25].forEach((value, axis) => it.writeInt16LE(Math.round(value * 100), 8 + 2 * axis));
        way.forEach((value, axis) => it.writeInt8(left ? Math.round((10 * SPEED * value) / length) : 0, 14 + axis));
        it.writeInt32LE(this.#netId, 24);
        it.writeInt32LE(7, 28);
      });
    }
  }

  hangUp = () => this.#socket.destroy();
}
