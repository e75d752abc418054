// SPDX-License-Identifier: MIT OR Apache-2.0

/**
 * Fetches files together. Emscripten would do so itself, but tells no progress for the program.
 * @param {string[]} names @param {(fraction: number) => void} report
 */
export async function download(names, report) {
  const responses = await Promise.all(names.map(async (name) => {
    const response = await fetch(name, { cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answers ${response.status} for ${name}.`);
    return response;
  }));
  // A server that compresses gives too low a length, or none.
  const total = responses.reduce((sum, { headers }) => sum + Number(headers.get("content-length")), 1);
  let received = 0;
  /** @type {Transformer<Uint8Array, Uint8Array>} */
  const counter = {
    transform(chunk, stream) {
      received += chunk.length;
      report(Math.min(received / total, 1));
      stream.enqueue(chunk);
    },
  };
  return Promise.all(responses.map(({ body }) => new Response(body?.pipeThrough(new TransformStream(counter))).arrayBuffer()));
}
