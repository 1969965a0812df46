/** Starts the real core from its file, without the font and the unpacking. */

import { readFileSync } from "node:fs";
import { initSync, menus as readMenus } from "../../wasm/schedlab";

export * from "../../wasm/schedlab";

globalThis.coreMenus ??= initSync({ module: readFileSync("wasm/schedlab_bg.wasm") }) && readMenus();

export const compiled = undefined;
export const menus = globalThis.coreMenus;
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
export const textOf = (sentence = []) => sentence.map(({ text }) => text).join("");
