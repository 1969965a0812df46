import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const PACK =
  "import lzma, sys; sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), check=lzma.CHECK_CRC32))";
const xz = (input: Buffer) => execFileSync("python3", ["-c", PACK], { input, maxBuffer: 1e8 });

/** `import text from "./file?base64"`, or `?xz` to pack it first. The page decodes it itself, as its policy forbids fetching even a data address. */
const base64: Plugin = {
  name: "base64",
  enforce: "pre",
  load(id) {
    const [path, query] = id.split("?");
    if (!path || (query !== "base64" && query !== "xz")) return null;
    const bytes = readFileSync(path);
    return `export default "${(query === "xz" ? xz(bytes) : bytes).toString("base64")}"`;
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
