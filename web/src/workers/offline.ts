/** The service worker. It holds one whole release, and answers from it. */

declare const self: ServiceWorkerGlobalScope;
declare const RELEASE: string;
declare const FILES: string[];
/** These are kept only once an image has been read. */
declare const READER_FILES: string[];

// Other sites may share this origin, and its caches.
const OURS = `tilewise ${self.registration.scope} `;
const CACHE = OURS + RELEASE;

async function download(files: string[]): Promise<void> {
  // An asset's name changes with its content, so the copy that the page just fetched will do.
  const request = (path: string): Request =>
    new Request(path, { cache: path.startsWith("assets/") ? "default" : "reload" });
  await (await caches.open(CACHE)).addAll(files.map(request));
}

/** Whoever had the reader offline still has it after an update. */
async function install(): Promise<void> {
  const releases = (await caches.keys()).filter((name) => name.startsWith(OURS));
  const kept = await Promise.all(releases.map(async (name) => (await caches.open(name)).keys()));
  const hadReader = kept.flat().some(({ url }) => /\/reader-\w+\.wasm$/.test(url));
  await download(hadReader ? [...FILES, ...READER_FILES] : FILES);
}

async function dropOtherReleases(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.replace(/\/$/, "/index.html");
  return (await caches.match(path, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
self.addEventListener("message", (event) =>
  event.waitUntil(event.data === "keep reader" ? download(READER_FILES) : self.skipWaiting()),
);
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
