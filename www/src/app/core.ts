/** Starts the Rust core. Every other module reaches it through this one, and so finds it ready. */

import font from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?base64";
import { decompress, initSync as startDecoder } from "brotli-dec-wasm/web";
import decoder from "../../node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm?base64";
import start, { menus as readMenus, type Sentence } from "../../wasm/schedlab";
import wasm from "../../wasm/schedlab_bg.wasm?brotli";

export * from "../../wasm/schedlab";

function decode(base64: string): Uint8Array<ArrayBuffer> {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

// The font is loaded first because a canvas is not redrawn when a font arrives.
async function begin() {
  const inter = new FontFace("Inter", decode(font), { weight: "100 900" });
  const loaded = inter.load();
  startDecoder({ module: await WebAssembly.compile(decode(decoder)) });
  const [module] = await Promise.all([WebAssembly.compile(decompress(decode(wasm)) as BufferSource), loaded]);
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
