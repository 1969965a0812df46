import { readFileSync } from "node:fs";

import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** `import text from "./file?base64"`, or `?gzip` to pack it first. The page decodes it itself, as its policy forbids fetching even a data address. */
const base64: Plugin = {
  name: "base64",
  enforce: "pre",
  load(id) {
    const [path, query] = id.split("?");
    if (!path || (query !== "base64" && query !== "gzip")) return null;
    const bytes = readFileSync(path);
    return `export default "${(query === "gzip" ? gzipSync(bytes, { level: 9 }) : bytes).toString("base64")}"`;
  },
};

export default defineConfig({
  plugins: [base64, viteSingleFile()],
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: "es2022",
    modulePreload: false,
    license: { fileName: "LICENCES.md" },
  },
  // A module worker cannot start from a file on disk.
  worker: { format: "iife" },
});
