// Starts the Python that is packed into this page. From a file on disk, nothing can be fetched.

const SCRIPT = "text/javascript";
const SITE_PACKAGES = "import site; site.getsitepackages()[0]";
const START = `
from logit_explorer.hosts.offline.site import Site
Site`;
const UNPACK_FIGURES = `
import importlib, io, lzma, site, zipfile
zipfile.ZipFile(io.BytesIO(lzma.decompress(packed.to_bytes()))).extractall(site.getsitepackages()[0])
importlib.invalidate_caches()`;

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
    unpacked("packages.zip").arrayBuffer(),
    unpacked("figures.zip.xz").arrayBuffer(),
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
  pyodide.unpackArchive(packages, "zip", { extractDir: pyodide.runPython(SITE_PACKAGES) });
  const site = pyodide.runPython(START)(navigator.language);
  let hasFigures = false;
  return {
    plotly,
    // Calls a method of site.py's Site.
    ask: (method, ...texts) => JSON.parse(site[method](...texts)),
    prepareFigures() {
      if (hasFigures) return;
      pyodide.globals.set("packed", figures);
      pyodide.runPython(UNPACK_FIGURES);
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
