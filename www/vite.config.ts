import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** `import text from "./file?base64"`. The page decodes it itself, as its policy forbids fetching even a data address. */
const base64: Plugin = {
  name: "base64",
  enforce: "pre",
  load(id) {
    const [path, query] = id.split("?");
    return path && query === "base64" ? `export default "${readFileSync(path, "base64")}"` : null;
  },
};

export default defineConfig({
  plugins: [base64, viteSingleFile()],
  build: { outDir: "../dist", emptyOutDir: true, target: "es2022", modulePreload: false },
  // A module worker cannot start from a file on disk.
  worker: { format: "iife" },
});
