/** What is on show for printing. The core composes each sheet. */

import { algorithmId, choiceOf, kind } from "./choice";
import {
  type Choice,
  type Level,
  makeExercise,
  type Printout,
  ProblemEditor,
  portable,
  type Worksheet,
} from "./core";
import { options } from "./options";
import { ownSignal } from "./ownSignal";
import { editor } from "./problem";
import { bounds, shownRun } from "./solving";

/** Each part is printed by itself. A short key has no sheets, but a title and a line or two for each student. */
export type PaperPart = { name: string } & ({ sheets: Printout[] } | { lines: [string, string][] });

const [paper, setPaper] = ownSignal<PaperPart[] | undefined>(undefined);

export { paper };

export const closePaper = () => setPaper(undefined);

export function showHandout() {
  const run = shownRun.value;
  if (run)
    setPaper([
      { name: "Handout", sheets: [editor.handout(run.choice, run.record, bounds.value, options.value)] },
    ]);
}

function worksheet(document: Uint8Array, choice: Choice): Worksheet {
  const own = new ProblemEditor(document, { type: "file", name: "", options: {} });
  try {
    return own.worksheet(choice, options.value);
  } finally {
    own.free();
  }
}

export async function showWorksheets(count: number, level: Level, firstSeed: number) {
  const choice = portable(kind.value, choiceOf(algorithmId.value));
  // A small exercise may come up twice, and is then passed over.
  const byProblem = new Map<string, Worksheet>();
  for (let seed = firstSeed; byProblem.size < count && seed < firstSeed + 10 * count; seed++) {
    const made = worksheet(makeExercise(kind.value, choice, level, seed), choice);
    const content = JSON.stringify(made.sheet.tables);
    if (!byProblem.has(content)) byProblem.set(content, made);
    await new Promise((resume) => setTimeout(resume));
  }
  showWithKeys([...byProblem.values()]);
}

/** Throws if the problem on screen is too large for one. */
export const showOwnWorksheet = () =>
  showWithKeys([editor.worksheet(choiceOf(algorithmId.value), options.value)]);

function showWithKeys(all: Worksheet[]) {
  setPaper([
    { name: "Worksheets", sheets: all.map(({ sheet }) => sheet) },
    { name: "Answer key", lines: all.map(({ sheet, key }) => [sheet.title, key]) },
    { name: "Full working", sheets: all.map(({ working }) => working) },
  ]);
}
