// Keeps the static site for use without a network. `cargo xtask site` fills in the two lines below.

const VERSION = "{version}";
const FILES = "{files}".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site may share an origin.
const PREFIX = `mnk ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  // Only the page itself has a name that stays the same from one version to the next.
  await cache.addAll([new Request("./", { cache: "no-cache" }), ...FILES]);
}

async function dropOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request.url.replace(/index\.html(?=$|[?#])/, ""), { ignoreSearch: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && /\.(book|guide)\.bin$/.test(request.url)) {
    // If the store is full, the file is still good for today.
    await cache.put(request, response.clone()).catch(() => {});
  }
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
