/** Takes the jobs on screen to another lab that takes logs. They become a new problem there. */
import { computed } from "@preact/signals";
import { lab } from "./choice";
import { type LabMenu, menus, messageOf } from "./core";
import { problemFile, problemTitle } from "./files";
import { complain, open } from "./opening";
import { shownProblem } from "./openProblems";
import { outline, showRemark } from "./problem";
import { canUndo } from "./undoing";

export const destinations = computed(() =>
  lab.value.roundsLogs === null
    ? []
    : menus.labs.filter((other) => other !== lab.value && other.roundsLogs !== null),
);

export async function moveTo({ kind, name }: LabMenu) {
  await move(kind);
  if (lab.value.kind === kind && canUndo.value)
    showRemark(`These jobs are a new problem in ${name}. Undo returns to the one before.`);
}

async function move(kind: string) {
  const { source } = outline.value;
  const { original } = shownProblem.value;
  // What this lab rounded away is still in the file that it was read from.
  if (source?.type === "file" && original) {
    const options = { ...source.options, lab: kind, into: kind };
    return void (await open({ ...source, options }, new Blob([original as BlobPart])));
  }
  try {
    await open(
      { type: "file", name: problemTitle(), options: { into: kind } },
      new Blob([(await problemFile()) as BlobPart]),
    );
  } catch (error) {
    complain(messageOf(error));
  }
}
