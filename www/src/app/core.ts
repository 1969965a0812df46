/** Starts the Rust core. Every other module reaches it through this one, and so finds it ready. */

import font from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?base64";

import start, { menus as readMenus, type Sentence } from "../../wasm/schedlab";
import wasm from "../../wasm/schedlab_bg.wasm?gzip";

export * from "../../wasm/schedlab";

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

// The font is loaded first because a canvas is not redrawn when a font arrives.
async function begin() {
  const inter = new FontFace("Inter", decode(font), { weight: "100 900" });
  const unpacked = new Blob([decode(wasm)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [module] = await Promise.all([
    WebAssembly.compileStreaming(new Response(unpacked, { headers: { "content-type": "application/wasm" } })),
    inter.load(),
  ]);
  document.fonts.add(inter);
  await start({ module_or_path: module });
  return module;
}

export const compiled = await begin().catch((error) => {
  document.body.textContent = "Schedlab needs WebAssembly, which this browser lacks or has switched off.";
  throw error;
});

export const menus = readMenus();

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function textOf(sentence: Sentence = []): string {
  return sentence.map(({ text }) => text).join("");
}
