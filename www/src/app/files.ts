import { algorithmId, choiceOf, kind } from "./choice";
import { menus, messageOf, type Options } from "./core";
import { complain, open } from "./opening";
import { editor, outline, remark } from "./problem";
import { withProblem } from "./workers";

export function openFile(file: File, options: Options = {}) {
  // One byte beyond the limit is enough for the reader to refuse it.
  return open(
    { type: "file", name: file.name, options: { lab: kind.value, ...options } },
    file.slice(0, menus.mostFileBytes + 1),
  );
}

function download(file: Blob, extension: string) {
  const stem = (outline.value.front.title ?? "").replace(/\.\w+$/, "").toLowerCase();
  const name = stem.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "problem";
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function saveFile() {
  try {
    download((await withProblem((worker) => worker.write(choiceOf(algorithmId.value)))).file, "json");
  } catch (error) {
    complain(`The file could not be saved: ${messageOf(error)}`);
  }
}

export function saveDot() {
  const [dot = "", losses] = editor.dot();
  download(new Blob([dot], { type: "text/vnd.graphviz" }), "dot");
  remark.value = `${losses} Save keeps everything.`;
}
