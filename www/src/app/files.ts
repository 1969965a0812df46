import { algorithmId, choiceOf, kind } from "./choice";
import { menus, messageOf, type Options } from "./core";
import { complain, open } from "./opening";
import { outline } from "./problem";
import { withProblem } from "./workers";

export function openFile(file: File, options: Options = {}) {
  // One byte beyond the limit is enough for the reader to refuse it.
  return open(
    { type: "file", name: file.name, options: { lab: kind.value, ...options } },
    file.slice(0, menus.mostFileBytes + 1),
  );
}

export async function saveFile() {
  const stem = (outline.value.front.title ?? "").replace(/\.\w+$/, "").toLowerCase();
  const name = stem.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "problem";
  try {
    const { file } = await withProblem((worker) => worker.write(choiceOf(algorithmId.value)));
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    complain(`The file could not be saved: ${messageOf(error)}`);
  }
}
