/** A worker's part in an experiment: running trials, or keeping the tally. */

import {
  type StudyRecipe,
  StudySetup,
  type StudyShot,
  StudyTally,
  type Surface,
  TrialRunner,
} from "../../wasm/schedlab";

export interface Study {
  recipe: StudyRecipe;
  /** The user's own problem has no name. */
  files: { name: string; document: Uint8Array }[];
  schedules: { name: string; file: Uint8Array }[];
}

let runner: TrialRunner | undefined;
let tally: StudyTally | undefined;

function setUp({ recipe, files, schedules }: Study): StudySetup {
  const setup = new StudySetup(recipe);
  for (const { name, document } of files) setup.addFile(name, document);
  for (const { name, file } of schedules) setup.addSchedules(name, file);
  return setup;
}

function ready<T>(part: T | undefined): T {
  if (!part) throw new Error("The worker has no experiment.");
  return part;
}

export const studyService = {
  startTrials(study: Study) {
    runner = new TrialRunner(setUp(study));
  },
  runTrials: (first: number, count: number) => ready(runner).run(first, count),
  startTally(study: Study) {
    tally = new StudyTally(setUp(study));
    return tally.findings();
  },
  recordTrials: (trials: Uint8Array) => ready(tally).record(trials),
  findings: () => ready(tally).findings(),
  duelSentence: (point: number | undefined, own: number, other: number) =>
    ready(tally).sentence(point, own, other),
  drawStudy: (shot: StudyShot, surface: Surface) => ready(tally).draw(shot, surface),
  studyPicture: (shot: StudyShot, isTikz: boolean, command: string) =>
    ready(tally).forPaper(shot, isTikz, command),
  studyTables: (command: string) => ready(tally).latex(command),
  trialsFile: () => new Blob([ready(tally).csv()]),
  problemsFile: () => new Blob([ready(tally).problems()]),
  trialOpening: (trial: number) => ready(tally).opening(trial),
};
