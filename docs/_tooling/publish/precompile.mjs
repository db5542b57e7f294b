// Starts Pyodide and runs precompile.py on the folder given, which holds the numpy wheel.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/runtime", process.argv[2]);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
pyodide.globals.get("main")("/runtime");
