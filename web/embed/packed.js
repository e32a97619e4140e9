// The playground's files, as an exported page carries them: gzipped, in base64.

const { dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);
/** @type {Record<string, string>} */
const packed = JSON.parse(document.getElementById("yarnlab-files")?.textContent ?? "{}");

/** @param {string} path */
async function unpack(path) {
  if (!Object.hasOwn(packed, path)) throw new Error(`${path} is not in this file.`);
  const { body } = await fetch(`data:application/gzip;base64,${packed[path]}`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")));
}

/** @type {import("./engine.js").Site} */
export const packedSite = {
  fetch: unpack,
  workerSource: async () => (await unpack("worker.js")).text(),
  moduleURL: async (path) =>
    URL.createObjectURL(new Blob([await (await unpack(path)).blob()], { type: "text/javascript" })),
  pageURL: dataset.playground ?? "",
};
