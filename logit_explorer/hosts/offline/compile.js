// For Node: given Pyodide's folder and a folder of sources, compiles each one with Pyodide's Python.

import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, sources] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/sources", sources);
pyodide.runPython(`
import compileall
assert compileall.compile_dir("/sources", quiet=1, legacy=True, optimize=2, stripdir="/sources")`);
