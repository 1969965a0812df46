import { readFileSync } from "node:fs";

import { brotliCompressSync, constants } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** A quarter smaller than with gzip, and as quick to unpack. */
const packed = (bytes: Buffer) =>
  brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_LGWIN]: 23 } });

/** `import text from "./file?base64"`, or `?brotli` to pack it first. The page decodes it itself, as its policy forbids fetching even a data address. */
const base64: Plugin = {
  name: "base64",
  enforce: "pre",
  load(id) {
    const [path, query] = id.split("?");
    if (!path || (query !== "base64" && query !== "brotli")) return null;
    const bytes = readFileSync(path);
    return `export default "${(query === "brotli" ? packed(bytes) : bytes).toString("base64")}"`;
  },
  // The decoder names its own file as a default, which would put a second copy into the page.
  transform: (code, id) =>
    id.includes("brotli_dec_wasm.js") ? code.replace("new URL(", "new URL(/* @vite-ignore */") : null,
};

/** After the first words, so that a slow download shows them. */
const scriptLast: Plugin = {
  name: "script last",
  transformIndexHtml: {
    order: "post",
    handler: (html) => html.replace(/(<script .*?<\/script>)(.*)(<\/body>)/s, "$2$1$3"),
  },
};

export default defineConfig({
  plugins: [base64, scriptLast, viteSingleFile()],
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: "es2022",
    modulePreload: false,
    rolldownOptions: { checks: { pluginTimings: false } },
    license: { fileName: "LICENCES.md" },
  },
  // A module worker cannot start from a file on disk.
  worker: { format: "iife" },
});
