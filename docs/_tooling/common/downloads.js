// Fetches the files of Python for the worker, and keeps them in the browser for the next visit.
// The manifest gives each file's gzipped size, and an address that changes with its contents.

export const RUNTIME = new URL("../runtime/", import.meta.url);

// The worker replaces fetch, to hand Pyodide the copies that were downloaded here.
const fetchFromNetwork = self.fetch.bind(self);
const downloaded = new Map();
let manifest;
let storage;

export const addressOf = (name) => new URL(name, RUNTIME).href;

/** Reads the manifest, and discards kept files that it no longer lists or, if `afresh`, all of them. */
export async function openDownloads(afresh) {
  // Storage is refused in some private windows and on plain http. Then every visit downloads.
  storage = await self.caches?.open(`adjr2 ${RUNTIME.pathname}`).catch(() => null);
  manifest = await (await get("manifest.json")).json();
  if (!storage) return;
  const current = Object.values(manifest).map((file) => addressOf(file.address));
  for (const kept of await storage.keys()) {
    if (afresh || !current.includes(kept.url)) await storage.delete(kept);
  }
}

/** Makes these files ready to `take`. Its progress is posted to the page under the `label`. */
export async function download(label, names) {
  const files = await Promise.all(names.map(lookUp));
  const missing = files.filter((file) => !file.kept);
  const total = missing.reduce((sum, file) => sum + file.size, 0);
  let loaded = 0;
  const count = (bytes) => {
    loaded += bytes;
    postMessage({ progress: { stage: "download", label, loaded, total } });
  };
  if (total) count(0);
  const bodies = await Promise.all(files.map((file) => gzippedBody(file, count)));
  postMessage({ progress: { stage: "start", label } });
  for (const [index, name] of names.entries()) downloaded.set(name, await gunzip(bodies[index]));
}

/** The contents of a downloaded file, which are then forgotten to free their memory. */
export function take(name) {
  const body = downloaded.get(name);
  downloaded.delete(name);
  return body;
}

async function get(name) {
  const response = await fetchFromNetwork(addressOf(name), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function lookUp(name) {
  const { address, size } = manifest[name];
  const kept = await storage?.match(addressOf(address));
  return { name, address, size, kept };
}

async function gzippedBody(file, count) {
  const response = file.kept ?? counted(await get(file.address), count);
  const body = await response.arrayBuffer();
  if (body.byteLength !== file.size) throw new Error(`${file.name} is incomplete`);
  if (!file.kept) storage?.put(addressOf(file.address), new Response(body)).catch(() => null);
  return body;
}

/** The same response, which calls `count` with the size of each piece as it is read. */
function counted(response, count) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter));
}

function gunzip(body) {
  const stream = new Response(body).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
