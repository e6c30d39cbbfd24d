// Bundles the page, its worker and the engine into build/page/othorro.html. tools/web builds the engine first.
import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const built = "../../build/page";
const target = ["chrome111", "firefox115", "safari16.4"];

/** @param {string} entry @param {import("esbuild").BuildOptions} options */
async function bundle(entry, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target,
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

const worker = await bundle("src/engine/worker.ts", { alias: { "othorro-loader": `${built}/bin/othorro_wasm.js` } });
const parts = {
  style: await bundle("src/style.css"),
  script: await bundle("src/main.tsx", {
    alias: { "othorro.wasm": `${built}/bin/othorro_wasm.wasm` },
    loader: { ".wasm": "binary" },
    define: { WORKER_SOURCE: JSON.stringify(worker) },
  }),
};
const page = await readFile("src/index.html", "utf8");
await writeFile(
  `${built}/othorro.html`,
  page.replace(
    /<(style|script)><\/\1>/g,
    (_, /** @type {"style" | "script"} */ tag) => `<${tag}>${parts[tag]}</${tag}>`,
  ),
);
