// The worker's entry. Each request gets a Go runtime of its own, and all requests share the platform's 128 MB. So they
// take turns, and no turn waits for a client: the body is read before it, and the reply is sent after it.
import go from "./worker.mjs";

/** More than the handler takes, so that it is the handler that refuses. */
const MOST_BODY_BYTES = 256 << 10;
/** A turn lapses after the handler's own limit on a run, in case the platform has stopped its request. */
const LONGEST_TURN_MS = 30_000;
const POLL_MS = 20;

let takenUntil = 0;

/** @param {ReadableStream<Uint8Array>} stream */
async function readStart(stream) {
  const chunks = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_BODY_BYTES) break;
  }
  return new Blob(chunks);
}

/** @param {() => Promise<Response>} work */
async function inTurn(work) {
  // The platform cancels a request that waits on nothing but another request's promise, so this one polls.
  while (Date.now() < takenUntil) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  takenUntil = Date.now() + LONGEST_TURN_MS;
  try {
    return await work();
  } finally {
    takenUntil = 0;
  }
}

export default {
  /**
   * @param {Request} request
   * @param {unknown} env
   * @param {{waitUntil(promise: Promise<unknown>): void}} context
   */
  async fetch(request, env, context) {
    const body = request.body && (await readStart(request.body));
    const answer = inTurn(async () => {
      const reply = await go.fetch(new Request(request, { body }), env, context);
      return new Response(reply.body && (await reply.arrayBuffer()), reply);
    });
    // The turn must end even if the client leaves.
    context.waitUntil(answer);
    return answer;
  },
};
