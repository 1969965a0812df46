import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const fake = (name: string) => fileURLToPath(new URL(`tests/fakes/${name}.ts`, import.meta.url));

/** The page's own logic, with the real core, but with no browser and no threads. */
export default defineConfig({
  resolve: {
    alias: [
      { find: /^\.[./]*\/((src\/)?app\/)?core$/, replacement: fake("core") },
      { find: "./worker?worker&inline", replacement: fake("worker") },
      { find: "comlink", replacement: fake("comlink") },
    ],
  },
  test: {
    include: ["tests/*.test.ts"],
    setupFiles: ["fake-indexeddb/auto"],
    // Each tab of a test loads the page's modules anew, but all share one instance of the core.
    server: { deps: { external: [/\/wasm\//] } },
    testTimeout: 120_000,
    maxWorkers: 1,
  },
});
