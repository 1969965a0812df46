/** Runs an experiment on a pool of workers. One more keeps the tally, so that the page only draws. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { kind } from "./choice";
import { type Findings, messageOf, type StudyShot } from "./core";
import { download, downloadPicture } from "./download";
import { heading } from "./framing";
import { setLineup } from "./lineup";
import { mode } from "./mode";
import { open } from "./opening";
import { setOutside } from "./outside";
import { lookAt, outline } from "./problem";
import { command, inputs, setup, study } from "./studySetup";
import { startWorker } from "./workers";

const MOST_WORKERS = 8;
/** A worker is given about this much work at a time. */
const SHARE_MS = 80;
const REDRAW_MS = 400;

interface Experiment {
  /** What it was started from. */
  setup: typeof setup.value;
  inputs: unknown[];
  command: string;
  keeper: ReturnType<typeof startWorker>;
  findings?: Findings;
  isRunning: boolean;
  error?: string;
}

const experiments = signal<Partial<Record<string, Experiment>>>({});
export const experiment = computed(() => experiments.value[kind.value]);

export const isOutdated = computed(() =>
  experiment.value?.inputs.some((input, at) => input !== inputs.value[at]),
);

// A trial is only looked at, and "this problem" is the user's own.
effect(() => {
  if (mode.value === "experiment" && outline.peek().isVisit) untracked(() => lookAt(kind.value));
});

let halt = () => {};
export const stopStudy = () => halt();

function update(lab: string, keeper: Experiment["keeper"], changes: Partial<Experiment>) {
  const now = experiments.value[lab];
  if (now?.keeper === keeper) experiments.value = { ...experiments.value, [lab]: { ...now, ...changes } };
}

export async function runStudy() {
  halt();
  experiment.value?.keeper.end();
  const [lab, keeper, wanted] = [kind.value, startWorker(), study()];
  const pool = Array.from({ length: Math.min(navigator.hardwareConcurrency, MOST_WORKERS) }, startWorker);
  const halted = new Promise<void>((resolve) => {
    halt = resolve;
  });
  experiments.value = {
    ...experiments.value,
    [lab]: { setup: setup.value, inputs: inputs.value, command: command(), keeper, isRunning: true },
  };

  let [next, redrawAt] = [0, 0];
  async function redraw() {
    const from = performance.now();
    if (from < redrawAt) return;
    redrawAt = Infinity;
    update(lab, keeper, { findings: await keeper.service.findings() });
    // With many trials the statistics take a while, and must not crowd out the trials themselves.
    redrawAt = performance.now() + Math.max(REDRAW_MS, 5 * (performance.now() - from));
  }
  async function work({ service }: (typeof pool)[number], total: number) {
    await service.startTrials(wanted);
    for (let count = 1; next < total; ) {
      const [first, from] = [next, performance.now()];
      next = Math.min(total, next + count);
      await keeper.service.recordTrials(await service.runTrials(first, next - first));
      count = Math.max(1, Math.min(2 * count, Math.floor((count * SHARE_MS) / (performance.now() - from))));
      void redraw();
    }
  }

  try {
    const findings = await keeper.service.startTally(wanted);
    update(lab, keeper, { findings });
    await Promise.race([
      halted,
      ...pool.map(({ crash }) => crash),
      Promise.all(pool.map((worker) => work(worker, findings.total))),
    ]);
  } catch (error) {
    update(lab, keeper, { error: messageOf(error) });
  }
  for (const worker of pool) worker.end();
  update(lab, keeper, { findings: await keeper.service.findings().catch(() => undefined), isRunning: false });
}

async function withKeeper(job: (service: Experiment["keeper"]["service"]) => Promise<void>) {
  const [lab, keeper] = [kind.value, experiment.value?.keeper];
  if (keeper) await job(keeper.service).catch((error) => update(lab, keeper, { error: messageOf(error) }));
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
    const report = await open(source, new Blob([file]), { as: "visit", quiet: true });
    if (report?.error) throw new Error(report.error);
    const shown = only?.flatMap((at) => choices[at] ?? []) ?? choices;
    batch(() => {
      setLineup(shown.length > 0 ? shown : choices);
      setOutside(others.map(([name, line]) => ({ name, file: new TextEncoder().encode(line) })));
      heading.value = { title, note: "The rest are still in Experiment." };
      mode.value = "compare";
    });
  });
