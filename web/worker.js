// Runs the Go module as the engine's worker, and tells the page when it can no longer be trusted.
import "go:wasm_exec";

const MEMORY_CAP_MIB = 1024;

/** @type {any} */
const scope = globalThis;
/** @type {MessageEvent[]} The messages that arrive before Go listens. */
const early = [];
let stderr = "";

/** @param {unknown} cause */
function crash(cause) {
  scope.postMessage({ crashed: cause instanceof Error ? cause.message : String(cause) });
}

/** @param {WebAssembly.Module} module */
async function boot(module) {
  const go = new Go();
  // Go prints a panic to standard error, and then exits.
  const { writeSync } = scope.fs;
  scope.fs.writeSync = (/** @type {number} */ fd, /** @type {Uint8Array} */ bytes) => {
    if (stderr.length < 1000) stderr += new TextDecoder().decode(bytes);
    return writeSync(fd, bytes);
  };
  Object.assign(go, { exit: () => crash(stderr.split("\n")[0] || "it exited") });

  // Go calls this import each time that it has grown its memory.
  const imports = /** @type {any} */ (go.importObject).gojs;
  const afterGrowth = imports["runtime.resetMemoryDataView"];
  imports["runtime.resetMemoryDataView"] = (/** @type {number} */ sp) => {
    afterGrowth(sp);
    const memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
    if (memory.buffer.byteLength > MEMORY_CAP_MIB * 2 ** 20) {
      throw new Error(`it needed more than the ${MEMORY_CAP_MIB} MiB of memory that the page allows`);
    }
  };
  // The collector must get thorough well before the cap, or garbage alone would reach it.
  Object.assign(go, { env: { GOMEMLIMIT: `${MEMORY_CAP_MIB * 0.75}MiB` } });

  const instance = await WebAssembly.instantiate(module, go.importObject);
  const exited = go.run(instance);
  // Go's main has now replaced onmessage with its own.
  for (const message of early.splice(0)) scope.onmessage(message);
  await exited;
}

scope.onmessage = (/** @type {MessageEvent} */ message) => {
  if (message.data.module) boot(message.data.module).catch(crash);
  else early.push(message);
};
// A stack overflow is thrown past Go, and leaves its runtime damaged.
scope.addEventListener("error", (/** @type {ErrorEvent} */ event) => {
  event.preventDefault();
  crash(event.error ?? event.message);
});
