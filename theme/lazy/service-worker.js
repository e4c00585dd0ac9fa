/**
 * Serves a saved copy of the site when the network fails, and only then, so a deploy shows at once.
 * The build defines FILES above this text: each file's url and checksum.
 */
const { scope } = registration;
const [PATIENCE, PATIENCE_TO_SAVE] = [3000, 60000]; // in milliseconds
const has = (url) => Object.hasOwn(FILES, url);
const address = (url) => scope + url.split("/").map(encodeURIComponent).join("/");
/** A file is saved under its checksum, so an update fetches only what changed. */
const key = (url) => `${address(url)}?${FILES[url]}`;
const saved = (url) => caches.match(key(url), { cacheName: scope });
const within = (time, promise) => Promise.race([promise, new Promise((_, reject) => setTimeout(reject, time))]);
/** The last page came from the copy, so its files need not each wait for the network. */
let cutOff = false;

async function save() {
  const cache = await caches.open(scope);
  const waiting = Object.keys(FILES);
  const fetchInTurn = async () => {
    for (let url; (url = waiting.pop()); ) {
      if (await cache.match(key(url))) continue;
      const response = await within(PATIENCE_TO_SAVE, fetch(key(url), { cache: "no-cache" }));
      if (!response.ok) throw new Error(`${url}: ${response.status}`);
      // A copy, as a browser will not show a saved response that was redirected.
      await cache.put(key(url), new Response(await response.blob(), response));
    }
  };
  await Promise.all(Array.from({ length: 6 }, fetchInTurn)).finally(() => waiting.splice(0));
  await skipWaiting();
}

async function dropOldFiles() {
  const cache = await caches.open(scope);
  const current = new Set(Object.keys(FILES).map((url) => new URL(key(url)).href));
  for (const request of await cache.keys()) if (!current.has(request.url)) await cache.delete(request);
  await clients.claim();
}

function pathOf({ url }) {
  try {
    return decodeURIComponent(url.slice(scope.length).split(/[?#]/)[0]);
  } catch {
    return url;
  }
}

/** Rejects if the copy should answer in its place. */
async function fromHost(request, isPage) {
  const response = await fetch(request, { cache: "no-cache" });
  // A page that was withdrawn is gone, but an open one may still need the files that it had.
  if (response.status >= 400 && !(isPage && [404, 410].includes(response.status))) throw new Error(request.url);
  // A connection may also stall halfway. Sound and video come in ranges, as they play.
  if (!request.headers.has("range")) await response.clone().blob();
  return response;
}

async function answer(request) {
  const [path, isPage] = [pathOf(request), request.mode === "navigate"];
  const url = [path, `${path}index.html`, `${path}/index.html`].find(has);
  // A link may name the one version of a file that will do.
  const sum = new URL(request.url).searchParams.get("sum");
  const copy = url && (!sum || sum === FILES[url]) && (await saved(url));
  if (!copy) {
    const missing = async () => (isPage && (await saved("404.html"))) || Response.error();
    return fetch(request, { cache: "no-cache" }).catch(missing);
  }
  if (sum || (cutOff && !isPage)) return copy;
  const response = await within(PATIENCE, fromHost(request, isPage)).catch(() => {});
  if (isPage) cutOff = !response;
  return response ?? (url === `${path}/index.html` ? Response.redirect(`${address(path)}/`) : copy);
}

addEventListener("install", (event) => event.waitUntil(save()));
addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (["GET", "HEAD"].includes(request.method) && request.url.startsWith(scope)) event.respondWith(answer(request));
});
