// Starts Pyodide and runs precompile.py on the folder given, which holds the browser's wheels.

import { readdirSync, readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const folder = process.argv[2];
// Bytecode is smaller without the columns that tracebacks underline.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/runtime", folder);
// As the worker does, so that the modules which this needs count as imported.
for (const wheel of readdirSync(folder).filter((name) => name.endsWith(".whl"))) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(`${folder}/${wheel}`)), "zip", { extractDir: "/unpacked" });
}
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
pyodide.globals.get("main")("/runtime");
