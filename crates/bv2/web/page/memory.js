// The module's memory. A view lasts only until the memory grows, so none is kept.

const decoder = new TextDecoder();
const encoder = new TextEncoder();

export class Memory {
  /** Stands in until there is an instance, which cannot be made before its imports. */
  linear = new WebAssembly.Memory({ initial: 0 });
  /** The bytes that the last import has left for the module to fetch. @type {Uint8Array} */
  answered = new Uint8Array();

  /** @param {number} at @param {number} length */
  bytes(at, length) {
    return new Uint8Array(this.linear.buffer, at >>> 0, length);
  }

  /** @param {number} at @param {number} count */
  floats(at, count) {
    return new Float32Array(this.linear.buffer, at >>> 0, count);
  }

  /** @param {number} at @param {number} count */
  integers(at, count) {
    return new Int32Array(this.linear.buffer, at >>> 0, count);
  }

  /** @param {number} at @returns {[number, number, number, number]} */
  rectangle(at) {
    const sides = this.integers(at, 4);
    return [sides[0], sides[1], sides[2], sides[3]];
  }

  /** @param {number} at @param {number} length */
  text(at, length) {
    return decoder.decode(this.bytes(at, length));
  }

  /** @param {string | Uint8Array} value */
  answer(value) {
    this.answered = typeof value === "string" ? encoder.encode(value) : value;
  }
}

/** @typedef {Record<string, (...numbers: number[]) => number | boolean | void>} Imports */
