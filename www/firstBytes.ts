/**
 * Lays out the file in the order in which a browser can use it: the door, the script that shows the door,
 * and then the core, the rule editor and the app, all packed. The editor stays packed until it is wanted.
 */

import { appendFileSync, readFileSync } from "node:fs";
import lzma from "lzma-native";
import { build, type Plugin, runnerImport, type UserConfig } from "vite";

/** Each is unpacked by a worker of its own. A further piece would add about 25 KB. */
const CORE_PIECES = 2;
const LICENCES = "LICENCES.md";

/** `import text from "./file?base64"`. The page decodes it itself, as its policy forbids fetching even a data address. */
const base64: Plugin = {
  name: "base64",
  enforce: "pre",
  load(id) {
    const [path, query] = id.split("?");
    return query === "base64" ? `export default "${readFileSync(path).toString("base64")}"` : null;
  },
};

/** As xz, which with its decoder is a tenth smaller than brotli or zstd with theirs. The browsers' own gzip is a third larger. */
async function packed(piece: Buffer, preset: number, taker = "unpack") {
  const bytes = await lzma.compress(piece, { preset, check: lzma.CHECK_NONE });
  // The browser does not run a script of this type.
  const block = `<script type="application/x-xz">${bytes.toString("base64")}</script>`;
  return `${block}<script>started.${taker}(document.currentScript.previousElementSibling)</script>`;
}

function piecesOf(core: Buffer) {
  const length = Math.ceil(core.length / CORE_PIECES);
  return Array.from({ length: CORE_PIECES }, (_, at) => core.subarray(at * length, (at + 1) * length));
}

/**
 * A script of its own, with the licences of what is in it.
 * `define` gives the values of its declared constants, and its exports become the global `name`.
 */
async function bundled(input: string, { define, name }: Pick<UserConfig, "define"> & { name?: string } = {}) {
  const { output } = await build({
    configFile: false,
    logLevel: "warn",
    plugins: [base64],
    define,
    build: {
      write: false,
      target: "es2022",
      license: { fileName: LICENCES },
      rolldownOptions: { input, preserveEntrySignatures: "strict", output: { format: "iife", name } },
    },
  });
  const list = output.find(({ fileName }) => fileName === LICENCES).source;
  return { code: output[0].code, licences: list.slice(list.indexOf("\n## ")) };
}

async function startScript() {
  const unpacker = await bundled("src/start/unpacker.ts");
  const define = { CORE_PIECES, UNPACKER: JSON.stringify(unpacker.code) };
  const start = await bundled("src/start/start.ts", { define });
  return { code: start.code, licences: start.licences + unpacker.licences };
}

/** It follows the plugin that puts the app and its styles into the page. */
export function firstBytes({ isQuick }: { isQuick: boolean }): Plugin {
  let licences = "";
  return {
    name: "first bytes",
    enforce: "post",
    generateBundle: {
      order: "post",
      async handler(_, { "index.html": page }) {
        const core = readFileSync("wasm/schedlab_bg.wasm");
        const [appElement, app] = page.source.match(/<script type="module"[^>]*>(.*?)<\/script>/s);
        const preset = isQuick ? 1 : 6 | lzma.PRESET_EXTREME;
        const editor = await bundled("src/widgets/rule/editor.ts", { name: "ruleEditor" });
        const [pieces, start, door] = await Promise.all([
          Promise.all([
            ...piecesOf(core).map((piece) => packed(piece, preset)),
            packed(Buffer.from(editor.code), preset, "keepRuleEditor"),
            packed(Buffer.from(app), preset),
          ]),
          startScript(),
          runnerImport("./src/start/drawDoor.tsx").then(({ module }) => module.drawDoor(core)),
        ]);
        licences = start.licences + editor.licences;
        const rest = `<template>${door}</template><script>${start.code}</script>${pieces.join("")}`;
        page.source = page.source.replace(appElement, "").replace("</body>", () => `${rest}</body>`);
      },
    },
    writeBundle({ dir }) {
      appendFileSync(`${dir}/${LICENCES}`, licences);
    },
  };
}
