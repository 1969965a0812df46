import { algorithmId, choiceOf, kind } from "./choice";
import { menus, messageOf, type Options } from "./core";
import { download } from "./download";
import { complain, open } from "./opening";
import { editor, outline, remark } from "./problem";
import { withProblem } from "./workers";

/** One byte beyond the limit is enough for a reader to refuse it. */
export const cutAtLimit = (file: Blob) => file.slice(0, menus.mostFileBytes + 1);

export function openFile(file: File, options: Options = {}, { asks = false } = {}) {
  return open({ type: "file", name: file.name, options: { lab: kind.value, ...options } }, cutAtLimit(file), {
    asks,
  });
}

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await cutAtLimit(file).arrayBuffer());
}

export const problemTitle = () => outline.value.front.title ?? "";

/** It opens with the algorithm now chosen. */
export const problemFile = async (title?: string) =>
  (await withProblem((worker) => worker.write(choiceOf(algorithmId.value), title))).file;

export async function saveFile() {
  try {
    download(await problemFile(), problemTitle(), "json");
  } catch (error) {
    complain(`The file could not be saved: ${messageOf(error)}`);
  }
}

export function saveDot() {
  const [dot = "", losses] = editor.dot();
  download(dot, problemTitle(), "dot");
  remark.value = `${losses} Save keeps everything.`;
}
