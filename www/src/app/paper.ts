/** What is laid out for printing: a run a step at a time, or worksheets with their key. */

import { signal } from "@preact/signals";
import { algorithm, algorithmId, choiceOf, isSimulation, isTyped, kind, lab } from "./choice";
import {
  type Choice,
  type Cursor,
  type Explanation,
  type Level,
  makeExercise,
  type Picture,
  ProblemEditor,
  portable,
  type RunView,
  type Tables,
  textOf,
  type Viewport,
} from "./core";
import { problemTitle } from "./files";
import { labPage } from "./labPage";
import { options } from "./options";
import { sizeOf } from "./pictures";
import { editor } from "./problem";
import { ruleText } from "./ruleText";
import { bounds, shownRun } from "./solving";

const MOST_PANELS = 120;
/** Of a simulation's decisions, on a worksheet. */
const ASKED = 1;

export interface Panel {
  name: string;
  explanation: Explanation;
  picture?: string;
}

export interface Sheet {
  /** A typed rule. */
  code?: string;
  title: string;
  /** What to do, or what is shown. */
  words: string;
  tables: Tables;
  pictures: string[];
  panels: Panel[];
  /** The headings of a table for the student to fill in, and its number of rows. */
  blanks?: [string[], number];
  /** A short key: a title and a line or two for each student. */
  lines?: [string, string][];
}

/** Each part is printed by itself. */
export const paper = signal<{ name: string; sheets: Sheet[] }[] | undefined>(undefined);

const cursor = (changes: Partial<Cursor>): Cursor => ({
  step: null,
  time: null,
  options: options.value,
  ranks: false,
  selected: null,
  ...changes,
});
const mainPicture = (): Picture => (isSimulation.value ? "diagram" : "chart");

function shot(view: RunView, picture: Picture, width: number, viewport?: Viewport): string {
  return (
    view.picture({ picture, title: "", ...sizeOf(view, picture, width), lens: { time: 0, viewport } }) ?? ""
  );
}

/** The run's own axis would give its makespan away, so this one ends at a round time well beyond. */
function roomy(view: RunView): Viewport {
  const { horizon } = view.summary();
  const power = 10 ** Math.floor(Math.log10(horizon));
  const end = [1, 2, 3, 5, 10].map((factor) => factor * power).find((each) => each >= horizon) ?? horizon;
  return { left: 0, width: end / horizon, top: 0, height: 1 };
}

function panels(view: RunView, most: number, isDrawn: boolean): Panel[] {
  const { phase, steps, stepName } = view.summary();
  const numbered = (count: number, name: string, ranks: boolean) =>
    Array.from({ length: Math.min(count, most) }, (_, at) => ({
      name: `${name} ${at + 1}`,
      step: at + 1,
      ranks,
    }));
  const all = [
    ...(phase?.leadsOn ? numbered(phase.steps, phase.stepName, true) : []),
    ...numbered(steps, stepName, false),
  ];
  return all.flatMap(({ name, step, ranks }) => {
    const { explanation } = view.seek(cursor({ step, ranks }));
    return explanation
      ? { name, explanation, picture: isDrawn && !ranks ? shot(view, mainPicture(), 460) : undefined }
      : [];
  });
}

/** The graph before any rank is known. */
function givenPictures(view: RunView): string[] {
  view.seek(cursor({ step: 0, ranks: true, conceals: true }));
  return labPage.value.diagramIsGiven ? [shot(view, "diagram", 520)] : [];
}

export function showHandout() {
  const run = shownRun.value;
  if (!run) return;
  const view = editor.view(run.choice, run.record, bounds.value);
  const { steps, stepName } = view.summary();
  const most = isSimulation.value ? 12 : MOST_PANELS;
  const cut = steps > most ? ` These are the first ${most} of ${steps} ${stepName.toLowerCase()}s.` : "";
  const sheet = {
    title: `${algorithm.value?.name}: ${problemTitle() || "your problem"}`,
    words: `${algorithm.value?.idea} ${algorithm.value?.ties}${editor.parameters(run.choice, run.record)}${cut}`,
    code: typedText(),
  };
  paper.value = [
    {
      name: "Handout",
      sheets: [
        {
          ...sheet,
          tables: editor.tables(),
          pictures: givenPictures(view),
          panels: panels(view, most, true),
        },
      ],
    },
  ];
  view.free();
}

const typedText = () => (isTyped(algorithmId.value) ? ruleText.value : undefined);

interface Worksheet {
  sheet: Sheet;
  key: string;
  working: Sheet;
}

function worksheet(document: Uint8Array, choice: Choice): Worksheet {
  const about = algorithm.value;
  const own = new ProblemEditor(document, {
    type: "file",
    name: "",
    options: {},
  });
  const short = {
    ...choice,
    parameters: { ...choice.parameters, ...Object.fromEntries(lab.value.shortRun) },
  };
  const view = own.solve(short);
  const [words = "", key = ""] = own.worksheet(short);
  const problem = own.outline();

  const base = {
    title: `${problem.front.title ?? "Exercise"}: ${about?.name}`,
    tables: isSimulation.value ? [] : own.tables(),
  };
  const steps = panels(view, isSimulation.value ? ASKED : MOST_PANELS, false);
  const pictures = givenPictures(view);
  let sheet: Sheet;
  if (isSimulation.value) {
    const quiz = own.firstQuestion(short);
    const rows =
      quiz.givens?.rows.map(({ heading, cells }) => [heading.text, ...cells.map(({ value }) => value)]) ?? [];
    const header = [quiz.givens?.corner ?? "", ...(quiz.givens?.columns.map(({ text }) => text) ?? [])];
    sheet = {
      ...base,
      words: `${words} ${textOf(quiz.prompt)} Show your working.`,
      tables: [...own.tables(), ["Before the decision", [header, ...rows]]],
      pictures: [],
      panels: [],
      blanks: [[], 0],
    };
  } else {
    view.seek(cursor({ step: 0, conceals: true }));
    const { taskHeading, placeHeading } = labPage.value;
    sheet = {
      ...base,
      words: `${words} List each step, and draw the chart.`,
      code: typedText(),
      pictures: [...pictures, shot(view, "chart", 700, roomy(view))],
      panels: [],
      blanks: [["Step", taskHeading, placeHeading ?? "Machine", "Start", "End", "Why"], problem.tasks],
    };
    view.seek(cursor({ isPlain: true }));
  }
  const working = {
    title: `Key to ${base.title}`,
    tables: [],
    words: isSimulation.value ? "" : key,
    pictures: isSimulation.value ? [] : [shot(view, "chart", 700)],
    panels: steps,
  };
  view.free();
  own.free();
  return { sheet, key, working };
}

export async function showWorksheets(count: number, level: Level, firstSeed: number) {
  const [pairs, seen]: [Worksheet[], Set<string>] = [[], new Set()];
  const choice = portable(kind.value, choiceOf(algorithmId.value));
  // A small exercise may come up twice, and is then passed over.
  for (let seed = firstSeed; pairs.length < count && seed < firstSeed + 10 * count; seed++) {
    const pair = worksheet(makeExercise(kind.value, choice, level, seed), choice);
    const content = JSON.stringify(pair.sheet.tables);
    if (!seen.has(content)) pairs.push(pair);
    seen.add(content);
    await new Promise((resume) => setTimeout(resume));
  }
  showPairs(pairs);
}

/** Throws if the problem on screen is too large for one. */
export const showOwnWorksheet = () => showPairs([worksheet(editor.document(), choiceOf(algorithmId.value))]);

function showPairs(all: Worksheet[]) {
  const lines = all.map(({ sheet, key }): [string, string] => [sheet.title, key]);
  paper.value = [
    { name: "Worksheets", sheets: all.map(({ sheet }) => sheet) },
    {
      name: "Answer key",
      sheets: [{ title: "Answer key", words: "", tables: [], pictures: [], panels: [], lines }],
    },
    { name: "Full working", sheets: all.map(({ working }) => working) },
  ];
}
