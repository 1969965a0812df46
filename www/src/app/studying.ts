/** Runs an experiment on a pool of workers. One more keeps the tally, so that the page only draws. */

import { computed, effect, signal, untracked } from "@preact/signals";
import type { StudyResults } from "../store/records";
import { type Findings, messageOf, type StudyShot } from "./core";
import { download, downloadPicture } from "./download";
import { setHeading } from "./framing";
import { setLineup } from "./lineup";
import { mode, setMode } from "./mode";
import { open } from "./opening";
import { shownProblem } from "./openProblems";
import { setOutside } from "./outside";
import { mistakeAmong } from "./ruleText";
import { store } from "./store";
import {
  command,
  entrants,
  inputs,
  isUsualStudy,
  keepResults,
  keepStudy,
  setup,
  study,
  studyId,
  withFiles,
} from "./studySetup";
import { startWorker } from "./workers";

const MOST_WORKERS = 8;
/** A worker is given about this much work at a time. */
const SHARE_MS = 80;
const REDRAW_MS = 400;
const KEEP_MS = 1000;

type Keeper = ReturnType<typeof startWorker>;

/** A study's results, while a worker holds them. */
interface Experiment extends Pick<StudyResults, "setup" | "inputs" | "command"> {
  keeper: Keeper;
  /** The key of the stored trials that these are, or take the place of. */
  storedAs?: string;
  findings?: Findings;
  isRunning: boolean;
  error?: string;
}

/** By the id of their study. */
const experiments = signal<Partial<Record<string, Experiment>>>({});
export const experiment = computed(() => experiments.value[studyId.value]);

export const isOutdated = computed(
  () => experiment.value !== undefined && experiment.value.inputs !== inputs.value,
);

let halt = () => {};
export const stopStudy = () => halt();

function update(id: string, keeper: Keeper, changes: Partial<Experiment>) {
  const now = experiments.value[id];
  if (now?.keeper === keeper) experiments.value = { ...experiments.value, [id]: { ...now, ...changes } };
}

const resultsOf = (id: string) => store.get("study", id)?.value.results;

/** The others that have ended give up their workers, as the store has their results. */
function begin(id: string, begun: Omit<Experiment, "keeper">): Keeper {
  const keeper = startWorker();
  const running = Object.entries(experiments.value).filter(([other, each]) => {
    const goesOn = other !== id && each?.isRunning;
    if (!goesOn) each?.keeper.end();
    return goesOn;
  });
  experiments.value = { ...Object.fromEntries(running), [id]: { ...begun, keeper } };
  return keeper;
}

async function showStored(id: string, { study, trials, ...run }: StudyResults) {
  const keeper = begin(id, { ...run, storedAs: trials.attachmentKey, isRunning: false });
  try {
    const loaded = await withFiles(study, (file) => store.read(file));
    update(id, keeper, { findings: await keeper.service.startTally(loaded, await store.read(trials)) });
  } catch (error) {
    update(id, keeper, { error: messageOf(error) });
  }
}

effect(() => {
  if (mode.value !== "experiment") return;
  const id = studyId.value;
  const results = resultsOf(id);
  const shown = experiment.peek();
  if (results && !shown?.isRunning && shown?.storedAs !== results.trials.attachmentKey)
    untracked(() => showStored(id, results));
});

/** Runs a job at most so often. With many trials it takes a while, and must not crowd out the trials themselves. */
function paced(job: () => Promise<void>, everyMs: number) {
  let dueAt = 0;
  return async () => {
    const from = performance.now();
    if (from < dueAt) return;
    dueAt = Infinity;
    // A keeper that has failed is reported by the trials that wait for it.
    await job().catch(() => {});
    dueAt = performance.now() + Math.max(everyMs, 5 * (performance.now() - from));
  };
}

export function runStudy() {
  keepStudy();
  return runTrials({ isKept: true });
}

/** Experiment opens on a result. Nobody asked for it, so it stops no other run, and is not kept as the user's work. */
export function previewStudy() {
  const isBusy = Object.values(experiments.value).some((each) => each?.isRunning);
  const isWanted = !resultsOf(studyId.value) && (!experiment.value || isOutdated.value);
  if (isUsualStudy.value && isWanted && !isBusy) void runTrials({ isKept: false });
}

async function runTrials({ isKept }: { isKept: boolean }) {
  halt();
  const id = studyId.value;
  const run = { setup: setup.value, inputs: inputs.value, command: command() };
  const error = mistakeAmong(entrants.value);
  const keeper = begin(id, {
    ...run,
    storedAs: resultsOf(id)?.trials.attachmentKey,
    isRunning: !error,
    error,
  });
  if (error) return;
  const wanted = study();
  const pool = Array.from({ length: Math.min(navigator.hardwareConcurrency, MOST_WORKERS) }, startWorker);
  const halted = new Promise<void>((resolve) => {
    halt = resolve;
  });

  let next = 0;
  let hasTrials = false;
  async function keep() {
    if (!isKept) return;
    const bytes = await keeper.service.storedTrials();
    const study = await withFiles(await wanted, (file) => store.attach(file));
    const trials = store.attach(bytes);
    update(id, keeper, { storedAs: trials.attachmentKey });
    keepResults(id, { ...run, study, trials });
  }
  const keepSoFar = paced(keep, KEEP_MS);
  const redraw = paced(
    async () => update(id, keeper, { findings: await keeper.service.findings() }),
    REDRAW_MS,
  );
  async function work({ service }: (typeof pool)[number], total: number) {
    await service.startTrials(await wanted);
    for (let count = 1; next < total; ) {
      const first = next;
      const from = performance.now();
      next = Math.min(total, next + count);
      await keeper.service.recordTrials(await service.runTrials(first, next - first));
      count = Math.max(1, Math.min(2 * count, Math.floor((count * SHARE_MS) / (performance.now() - from))));
      hasTrials = true;
      void keepSoFar();
      void redraw();
    }
  }

  try {
    const started = wanted.then((loaded) => keeper.service.startTally(loaded));
    const all = started.then((findings) => {
      update(id, keeper, { findings });
      return Promise.all(pool.map((worker) => work(worker, findings.total)));
    });
    await Promise.race([halted, all]);
  } catch (error) {
    update(id, keeper, { error: messageOf(error) });
  }
  for (const worker of pool) worker.end();
  if (hasTrials) await keep().catch(() => {});
  update(id, keeper, { findings: await keeper.service.findings().catch(() => undefined), isRunning: false });
}

async function withKeeper(job: (service: Keeper["service"]) => Promise<void>) {
  const id = studyId.value;
  const keeper = experiment.value?.keeper;
  if (keeper) await job(keeper.service).catch((error) => update(id, keeper, { error: messageOf(error) }));
}

export const saveTrials = () =>
  withKeeper(async (service) => download(await service.trialsFile(), "trials", "csv"));
export const saveProblems = () =>
  withKeeper(async (service) => download(await service.problemsFile(), "problems", "jsonl"));

export const saveTables = () =>
  withKeeper(async (service) =>
    download(await service.studyTables(experiment.value?.command ?? ""), "tables", "tex"),
  );
export const saveStudyPicture = (shot: StudyShot, title: string, format: "TikZ" | "SVG" | "PNG") =>
  withKeeper(async (service) => {
    const file = await service.studyPicture(shot, format === "TikZ", experiment.value?.command ?? "");
    if (format === "TikZ") download(file, title, "tex");
    else await downloadPicture(file, title, format === "SVG" ? "svg" : "png");
  });

/** Opens a trial in Compare, with all the contenders or only these. */
export const openTrial = (trial: number, only?: number[]) =>
  withKeeper(async (service) => {
    const { title, source, file, choices, outside: others } = await service.trialOpening(trial);
    const shown = only?.flatMap((at) => choices[at] ?? []) ?? choices;
    const onShown = () => {
      setLineup(shown.length > 0 ? shown : choices);
      setOutside(others.map(([name, line]) => ({ name, file: new TextEncoder().encode(line) })));
      setHeading({ title, note: "The rest are still in Experiment." });
      setMode("compare");
    };
    const trialOf = shownProblem.value.id.value;
    const report = await open(source, new Blob([file]), { trialOf, quiet: true, onShown });
    if (report?.error) throw new Error(report.error);
  });
