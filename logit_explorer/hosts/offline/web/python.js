// Starts the Python that is packed into this page. From a file on disk, nothing can be fetched.

const SCRIPT = "text/javascript";
const INSTALL = `
import importlib, io, site, zipfile
from compression import zstd

def install(packed):
    archive = zipfile.ZipFile(io.BytesIO(zstd.decompress(packed.to_bytes())))
    archive.extractall(site.getsitepackages()[0])
    importlib.invalidate_caches()

install`;

// `advance` is told how much of the work is done, from 0 to 1.
export async function startPython(advance) {
  await pageIsWhole();
  await advance(0.25);
  const [loader, runtime, wasm, library, lock, packages, figures, plotly] = await Promise.all([
    addressOf("pyodide.mjs", SCRIPT).then((address) => import(address)),
    addressOf("pyodide.asm.mjs", SCRIPT).then((address) => import(address)),
    addressOf("pyodide.asm.wasm", "application/wasm"),
    addressOf("python_stdlib.zip", "application/zip"),
    unpacked("pyodide-lock.json").text(),
    unpacked("packages").arrayBuffer(),
    unpacked("figures").arrayBuffer(),
    addressOf("plotly.js", SCRIPT),
  ]);
  await advance(0.5);
  const pyodide = await loader.loadPyodide({
    createPyodideModule: runtime.default,
    lockFileContents: lock,
    stdLibURL: library,
    indexURL: `${wasm}#`, // Pyodide adds the binary's name, which is then only a fragment.
  });
  await advance(0.9);
  const install = pyodide.runPython(INSTALL);
  install(packages);
  const site = pyodide.pyimport("logit_explorer.hosts.offline.site").Site(navigator.language);
  let hasFigures = false;
  return {
    plotly,
    // Calls a method of site.py's Site.
    ask: (method, ...texts) => JSON.parse(site[method](...texts)),
    prepareFigures() {
      if (hasFigures) return;
      install(figures);
      // Plotly would take our stand-in for the whole of orjson.
      pyodide.runPython("import plotly.io.json; plotly.io.json.config.default_engine = 'json'");
      hasFigures = true;
    },
  };
}

function pageIsWhole() {
  if (document.readyState !== "loading") return;
  return new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
}

function unpacked(name) {
  const element = document.getElementById(name);
  const text = atob(element.text);
  element.remove();
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")));
}

async function addressOf(name, type) {
  return URL.createObjectURL(new Blob([await unpacked(name).arrayBuffer()], { type }));
}
