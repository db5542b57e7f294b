// Hosts Python, away from the page, so that an endless loop can be stopped.

const runtime = new URL("runtime/", import.meta.url);
const address = (name) => new URL(name, runtime).href;
const fetchFromNetwork = self.fetch.bind(self);
const downloaded = new Map();
let manifest, pyodide, storage;

async function get(name) {
  const response = await fetchFromNetwork(address(name), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

// Storage is refused in some private windows and on plain http. Then every visit downloads.
const opening = self.caches?.open(`adjr2 ${runtime.pathname}`).catch(() => null);

async function download(label, names, uncounted = []) {
  const total = [...names, ...uncounted].reduce((sum, name) => sum + manifest.sizes[name], 0);
  let loaded = 0;
  const fetchOne = async (name) => {
    const size = manifest.sizes[name];
    let response = await storage?.match(address(name));
    const kept = Boolean(response);
    if (!kept) {
      postMessage({ progress: { label, loaded, total } });
      const counter = new TransformStream({
        transform(chunk, stream) {
          loaded += chunk.length;
          postMessage({ progress: { label, loaded, total } });
          stream.enqueue(chunk);
        },
      });
      response = new Response((await get(name)).body.pipeThrough(counter));
    }
    const body = await response.arrayBuffer();
    if (body.byteLength !== size) throw new Error(`${name} is incomplete`);
    if (kept) loaded += size;
    else storage?.put(address(name), new Response(body)).catch(() => null);
    downloaded.set(address(name), body);
  };
  await Promise.all(names.map(fetchOne));
}

// Pyodide asks for its own files; it gets the copies that were counted and checked above.
self.fetch = async (request, options) => {
  const body = downloaded.get(String(request));
  if (!body) return fetchFromNetwork(request, options);
  downloaded.delete(String(request));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
};

async function start(afresh) {
  storage = await opening;
  manifest = await (await get("manifest.json")).json();
  const names = Object.keys(manifest.sizes);
  for (const old of (await storage?.keys()) ?? [])
    if (afresh || !names.map(address).includes(old.url)) await storage.delete(old);
  // Modules cannot be counted as they arrive: the browser fetches and caches them itself.
  const counted = names.filter((name) => name !== manifest.numpy && !name.endsWith(".mjs"));
  const modules = names.filter((name) => name.endsWith(".mjs"));
  const [{ loadPyodide }] = await Promise.all([
    import(address(`${manifest.home}pyodide.mjs`)),
    download("Python", counted, modules),
    import(address(`${manifest.home}pyodide.asm.mjs`)),
  ]);
  postMessage({ progress: { label: "Python" } });
  pyodide = await loadPyodide({
    indexURL: address(manifest.home),
    stdLibURL: address(manifest.stdlib),
    stdin: () => null,
  });
  unpack(manifest.adjr2);
}

function unpack(archive) {
  pyodide.unpackArchive(downloaded.get(address(archive)), "zip");
  downloaded.delete(address(archive));
  pyodide.pyimport("importlib").invalidate_caches();
}

async function addNumpy() {
  await download("numpy", [manifest.numpy]);
  unpack(manifest.numpy);
}

// When its engine cannot start, Pyodide logs the error and waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...parts) => instantiate(...parts).catch(() => postMessage({ failed: true }));
self.onunhandledrejection = () => postMessage({ failed: true });

self.onmessage = async ({ data: { module, name, argument, afresh } }) => {
  const call = () => {
    postMessage({ progress: {} });
    return JSON.parse(pyodide.pyimport(`browser.${module}`)[name](argument));
  };
  try {
    if (!pyodide) await start(afresh);
    let result = call();
    if (result.retry) result = await addNumpy().then(call);
    postMessage({ result });
  } catch (error) {
    console.warn(error);
    postMessage({ failed: true });
  }
};
