/** Takes the jobs on screen to another lab that takes logs. Each lab keeps its own problem, and its Undo. */
import { computed } from "@preact/signals";
import { lab } from "./choice";
import { type LabMenu, menus, messageOf } from "./core";
import { problemFile, problemTitle } from "./files";
import { attempt, complain, open } from "./opening";
import { outline, remark } from "./problem";

export const destinations = computed(() =>
  lab.value.roundsLogs === null
    ? []
    : menus.labs.filter((other) => other !== lab.value && other.roundsLogs !== null),
);

export async function moveTo({ kind, name }: LabMenu) {
  await move(kind);
  if (lab.value.kind === kind && outline.value.canUndo)
    remark.value = `These jobs took the place of the problem in ${name}. Undo brings that back.`;
}

async function move(kind: string) {
  const [{ source }, file] = [outline.value, attempt.value?.report.error ? undefined : attempt.value?.file];
  // What this lab rounded away is still in the file that it was read from.
  if (lab.value.roundsLogs && source?.type === "file" && file)
    return void (await open({ ...source, options: { ...source.options, lab: kind, into: kind } }, file));
  try {
    await open(
      { type: "file", name: problemTitle(), options: { into: kind } },
      new Blob([await problemFile()]),
    );
  } catch (error) {
    complain(messageOf(error));
  }
}
