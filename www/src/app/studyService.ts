/** A worker's part in an experiment: running trials, or keeping the tally. */

import { StudySetup, type StudyShot, StudyTally, type Surface, TrialRunner } from "../../wasm/schedlab";

import type { Study as StudyOf } from "../store/records";

type Study = StudyOf<Uint8Array>;

let runner: TrialRunner | undefined;
let tally: StudyTally | undefined;

function setUp({ recipe, files, schedules }: Study): StudySetup {
  const setup = new StudySetup(recipe);
  for (const { name, file } of files) setup.addFile(name, file);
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
  /** `stored` are trials that were run before. */
  startTally(study: Study, stored?: Uint8Array) {
    tally = new StudyTally(setUp(study));
    if (stored) tally.restore(stored);
    return tally.findings();
  },
  recordTrials: (trials: Uint8Array) => ready(tally).record(trials),
  storedTrials: () => ready(tally).stored(),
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
