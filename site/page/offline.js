// The service worker: it keeps the page from the first visit on, and the engine and each game's weights once they
// are fetched. The site's builder puts `SITE` before it.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `${scope.registration.scope} `;
const [PAGE, LARGE] = [PREFIX + SITE.version, `${PREFIX}large`];
const LARGE_FILES = SITE.large.map((address) => `${new URL(address, scope.registration.scope)}`);

async function keepPage() {
  const addresses = SITE.page.map((name) => (name === "index.html" ? "./" : name));
  await (
    await caches.open(PAGE)
  ).addAll(addresses.map((address) => new Request(address, { cache: "no-cache" })));
}

async function dropStale() {
  const stale = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && ![PAGE, LARGE].includes(name),
  );
  await Promise.all(stale.map((name) => caches.delete(name)));
  const large = await caches.open(LARGE);
  await Promise.all((await large.keys()).map((kept) => LARGE_FILES.includes(kept.url) || large.delete(kept)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const isLarge = LARGE_FILES.includes(request.url);
  const cache = await caches.open(isLarge ? LARGE : PAGE);
  const kept = await cache.match(request.url.replace(/index\.html(?=$|[?#])/, ""), {
    ignoreSearch: !isLarge,
  });
  const response = kept ?? (await fetch(request));
  if (isLarge && !kept && response.ok) await cache.put(request, response.clone()).catch(console.info);
  return response;
}

scope.oninstall = (event) => event.waitUntil(keepPage());
scope.onactivate = (event) => event.waitUntil(dropStale());
scope.onfetch = (event) => event.respondWith(respond(event.request));
