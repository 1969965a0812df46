import { algorithm, algorithmId, choiceOf, kind } from "./choice";
import { menus, messageOf, type Options } from "./core";
import { download } from "./download";
import { complain, open } from "./opening";
import { editor, outline, showRemark } from "./problem";
import { isSavedWork, openSavedWork } from "./savedWork";
import { writeProblem } from "./workers";

/** One byte beyond the limit is enough for a reader to refuse it. */
export const cutAtLimit = (file: Blob) => file.slice(0, menus.mostFileBytes + 1);

/** What is on screen, as evidence on what a file's columns hold. */
const onScreen = (): Options => ({ lab: kind.value, wantsDue: algorithm.value?.can.needsDueDates ?? false });

export function openFile(file: File, options: Options = {}, { asks = false } = {}) {
  if (isSavedWork(file)) return openSavedWork(file);
  return open({ type: "file", name: file.name, options: { ...onScreen(), ...options } }, cutAtLimit(file), {
    asks,
  });
}

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await cutAtLimit(file).arrayBuffer());
}

export const problemTitle = () => outline.value.front.title ?? "";

/** It opens with the algorithm now chosen. */
export const problemFile = (title?: string) => writeProblem(choiceOf(algorithmId.value), title);

export async function saveFile() {
  try {
    download(new Blob([(await problemFile()) as BlobPart]), problemTitle(), "json");
  } catch (error) {
    complain(`The file could not be saved: ${messageOf(error)}`);
  }
}

export function saveDot() {
  const [dot = "", losses] = editor.dot();
  download(dot, problemTitle(), "dot");
  showRemark(`${losses} Save keeps everything.`);
}
