// Hosts Python, away from the page, so that the page stays lively and an endless loop can be stopped.

const ENGINE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "core", "adjr2"];
const LABELS = {
  stdlib: "the standard library",
  chardet: "the text reader",
  olefile: "the .xls reader",
  python_calamine: "the workbook reader",
};
const HOME = "/bundles";

const runtime = new URL("../runtime/", import.meta.url);
const address = (name) => new URL(name, runtime).href;
const fetchFromNetwork = self.fetch.bind(self);
const downloaded = new Map();
const unpacked = new Set();
let manifest, pyodide, bundles, storage, written;

async function get(name) {
  const response = await fetchFromNetwork(address(name), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

// Storage is refused in some private windows and on plain http. Then every visit downloads.
const opening = self.caches?.open(`adjr2 ${runtime.pathname}`).catch(() => null);

async function download(label, names) {
  const files = await Promise.all(
    names.map(async (name) => ({
      name,
      ...manifest[name],
      kept: await storage?.match(address(manifest[name].address)),
    })),
  );
  const total = files.reduce((sum, { size, kept }) => sum + (kept ? 0 : size), 0);
  let loaded = 0;
  const report = () => postMessage({ progress: { stage: "download", label, loaded, total } });
  const counter = {
    transform(chunk, stream) {
      loaded += chunk.length;
      report();
      stream.enqueue(chunk);
    },
  };
  const fetchOne = async (file) => {
    const response =
      file.kept ?? new Response((await get(file.address)).body.pipeThrough(new TransformStream(counter)));
    const packed = await response.arrayBuffer();
    if (packed.byteLength !== file.size) throw new Error(`${file.name} is incomplete`);
    if (!file.kept) storage?.put(address(file.address), new Response(packed)).catch(() => null);
    return packed;
  };
  if (total) report();
  const bodies = await Promise.all(files.map(fetchOne));
  postMessage({ progress: { stage: "start", label } });
  const inflate = (packed) => new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip")));
  for (const [at, name] of names.entries()) downloaded.set(name, await inflate(bodies[at]).arrayBuffer());
}

function take(name) {
  const body = downloaded.get(name);
  downloaded.delete(name);
  return body;
}

// Pyodide asks for its own files, and gets the copies that were counted and checked above.
self.fetch = async (request, options) => {
  const body = take(String(request).replace(runtime.href, ""));
  if (!body) return fetchFromNetwork(request, options);
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
};

const importTaken = (name) =>
  import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(take(name)))}`);

function unpack(name) {
  pyodide.unpackArchive(take(name), "zip", { extractDir: HOME });
  unpacked.add(name);
}

async function start(needs, afresh) {
  storage = await opening;
  manifest = await (await get("manifest.json")).json();
  const current = Object.values(manifest).map((file) => address(file.address));
  for (const old of (await storage?.keys()) ?? []) if (afresh || !current.includes(old.url)) await storage.delete(old);
  await download("Python", [...ENGINE, ...needs]);
  const { loadPyodide } = await importTaken("pyodide.mjs");
  pyodide = await loadPyodide({
    createPyodideModule: (await importTaken("pyodide.asm.mjs")).default,
    indexURL: runtime.href,
    stdLibURL: address("core"),
    stdin: () => null,
  });
  for (const name of ["adjr2", ...needs]) unpack(name);
  pyodide.pyimport("sys").path.append(HOME);
  const announce = (label, loaded) => postMessage({ progress: { stage: "run", label, loaded, total: 1 } });
  bundles = pyodide.pyimport("_tooling.common.bridge").Bundles(HOME, announce);
}

// When its engine cannot start, Pyodide logs the error and waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...parts) => instantiate(...parts).catch(() => postMessage({ failed: true }));
self.onunhandledrejection = () => postMessage({ failed: true });

self.onmessage = async ({ data: { module, name, argument, needs = [], file, afresh } }) => {
  try {
    if (!bundles) await start(needs, afresh);
    if (file && file.path !== written) {
      if (written) pyodide.FS.unlink(written);
      written = file.path;
      pyodide.FS.writeFile(file.path, new Uint8Array(await file.blob.arrayBuffer()), { canOwn: true });
    }
    for (;;) {
      postMessage({ progress: { stage: "run" } });
      const result = JSON.parse(bundles.call(module, name, argument));
      if (!result.wanted) return postMessage({ result });
      if (unpacked.has(result.wanted)) throw new Error(`${result.wanted} lacks a module`);
      await download(LABELS[result.wanted] ?? result.wanted, [result.wanted]);
      unpack(result.wanted);
    }
  } catch (error) {
    console.warn(error);
    postMessage({ failed: true });
  }
};
