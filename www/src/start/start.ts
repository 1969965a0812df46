/** The file's first script. It runs while the browser is still reading the rest, and so it cannot use the core. */

import font from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?base64";
import { hasStoredAnything } from "../store/traces";
import { decode } from "./base64";
import { type EarlyDoor, showEarlyDoor } from "./earlyDoor";
import { allPiecesCame, expectPiece, joined, unpack } from "./unpacking";

/** The build says in how many pieces it has packed the core. The app's script follows them as one more. */
declare const CORE_PIECES: number;

declare global {
  /** What this script leaves for the later ones. */
  var started: {
    unpack: typeof unpack;
    keepRuleEditor: typeof keepRuleEditor;
    loadRuleEditor?(): Promise<typeof ruleEditor>;
    core: Promise<WebAssembly.Module>;
    door?: EarlyDoor;
    /** The address’s fragment when the page began to load. Firefox’s record of the navigation does not hold it. */
    hash: string;
  };
  /** It exists once its script has run. */
  var ruleEditor: typeof import("../widgets/rule/editor");
}

// The core is not ready before the font is, because a canvas is not redrawn when a font arrives.
async function compileCore(inter: FontFace) {
  const pieces = Promise.all(Array.from({ length: CORE_PIECES }, expectPiece));
  const [unpacked] = await Promise.all([pieces, inter.load()]);
  return WebAssembly.compile(joined(unpacked.flat()));
}

async function runNextPiece(type: "module" | "text/javascript") {
  const textContent = new TextDecoder().decode(joined(await expectPiece()));
  document.body.append(Object.assign(document.createElement("script"), { type, textContent }));
}

/** CodeMirror is two fifths of all the script, and would hold up every first chart. */
function keepRuleEditor(piece: Element) {
  let running: Promise<void> | undefined;
  started.loadRuleEditor = async () => {
    if (!running) {
      running = runNextPiece("text/javascript");
      unpack(piece);
    }
    await running;
    return ruleEditor;
  };
}

const inter = new FontFace("Inter", decode(font), { weight: "100 900" });
document.fonts.add(inter);
const isNewcomer = location.hash.length <= 1 && !hasStoredAnything(window);
const door = isNewcomer ? showEarlyDoor() : undefined;
globalThis.started = { unpack, keepRuleEditor, door, hash: location.hash, core: compileCore(inter) };

Promise.all([started.core, runNextPiece("module"), allPiecesCame()]).catch((error) => {
  document.body.textContent =
    typeof WebAssembly === "undefined"
      ? "Schedlab needs WebAssembly, which this browser lacks or has switched off."
      : "Schedlab could not start. This copy may be damaged or incomplete, so load or download it again. If that does not help, try a newer browser.";
  throw error;
});
