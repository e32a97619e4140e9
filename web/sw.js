// Keeps one release of the site for use offline. The build stamps this file with
// a hash of the release, so a new one installs beside the old and replaces it whole.

/** @type {any} */
const worker = globalThis;
// Several copies of the site may share an origin, each under its own path.
const CACHE_PREFIX = `yarnlab ${worker.registration.scope} `;
const CACHE = CACHE_PREFIX + YARNLAB_BUILD;

async function install() {
  const cache = await caches.open(CACHE);
  // addAll stores nothing unless every file arrives.
  await cache.addAll(YARNLAB_FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const kept = await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  if (!kept) return fetch(request);
  // Some hosts redirect index.html to the folder, and a navigation refuses a redirected response.
  return kept.redirected ? new Response(kept.body, kept) : kept;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOtherReleases());
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
};
// An open page goes on with the release that it loaded, until it asks for this one.
worker.onmessage = () => worker.skipWaiting();
