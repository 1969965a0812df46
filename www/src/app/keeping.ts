/** Keeps the record of the problem on screen up to date. */

import { computed, effect, untracked } from "@preact/signals";
import { freshId, type ProblemRecord, revisionOf, visitId } from "../store/records";
import type { Outline } from "./core";
import type { Whereabouts } from "./link";
import { isLarge, type OpenProblem, onLeaving, shownProblem } from "./openProblems";
import { editor, outline } from "./problem";
import { forgetOldLooks } from "./recent";
import { store } from "./store";
import { tab } from "./tab";
import { withProblem } from "./workers";

/** A large problem is written once the typing pauses. */
const SETTLE_MS = 400;

/** Whether the version on screen has been written. */
export const isWritten = computed(() => shownProblem.value.content.value?.version === outline.value.version);

/** How an address names the problem on screen. */
export const whereabouts = computed((): Whereabouts => {
  const { id, content } = shownProblem.value;
  const form = isWritten.value ? content.value?.form : undefined;
  return !form || form instanceof Uint8Array ? { type: "stored", key: id.value } : form;
});

/** What each problem's record was last made from. */
const madeFrom = new WeakMap<OpenProblem, unknown[]>();
const partsOf = ({ content, schedules, wrongText }: OpenProblem) => [
  content.peek(),
  schedules.peek(),
  wrongText.peek(),
];

/** For a problem that has just come from its record, and so need not be written to it. */
export function markAsRecorded(problem: OpenProblem) {
  madeFrom.set(problem, partsOf(problem));
}

function record(problem: OpenProblem, { kind, front, source }: Outline) {
  const form = problem.content.peek()?.form;
  const isUnchanged = madeFrom.get(problem)?.every((part, at) => part === partsOf(problem)[at]);
  if (!form || isUnchanged) return;
  markAsRecorded(problem);

  const schedules = problem.schedules.peek();
  const wrongText = problem.wrongText.peek();
  const hasAdditions = wrongText !== undefined || (schedules.length > 0 && !problem.trialOf);
  const isOwn = problem.isOwn || source === null || hasAdditions;
  if (problem.isPassing && !isOwn && !problem.revision) return;

  const stored = store.get("problem", problem.id.peek());
  if (stored && revisionOf(stored) !== problem.revision) problem.id.value = freshId();
  const value: ProblemRecord = {
    lab: kind,
    title: front.title ?? "",
    content: form instanceof Uint8Array ? store.attach(form) : form,
    readFrom: source?.type === "file" ? source : undefined,
    original: source && problem.original ? store.attach(problem.original) : undefined,
    schedules: schedules.map(({ name, file }) => ({ name, file: store.attach(file) })),
    wrongText,
    trialOf: source ? problem.trialOf : undefined,
  };
  problem.revision = revisionOf(store.put("problem", problem.id.peek(), value, { isOwn }));
  if (!store.get("visit", visitId(problem.id.peek()))) forgetOldLooks();
}

/** `mayWait` leaves a large problem to the worker. Returns whether the problem is now written. */
function writeHere(problem: OpenProblem, own: Outline, mayWait: boolean): boolean {
  const { version, source } = own;
  if (problem.content.peek()?.version !== version) {
    const linked = source?.type === "file" ? undefined : source;
    if (!linked && isLarge(own) && mayWait) return false;
    const packed = linked || isLarge(own) ? undefined : editor.link();
    problem.content.value = { version, form: linked ?? (packed ? { type: "link", packed } : editor.file()) };
  }
  record(problem, own);
  return true;
}

async function writeInWorker(problem: OpenProblem, { version }: Outline) {
  const isStillWanted = () => problem === shownProblem.peek() && outline.peek().version === version;
  const written = await withProblem((worker) => worker.write()).catch(() => undefined);
  if (!isStillWanted()) return;
  if (!written) return void writeHere(problem, outline.peek(), false);
  problem.content.value = {
    version,
    form: written.link ? { type: "link", packed: written.link } : written.file,
  };
  record(problem, outline.peek());
}

/** Writes the problem on screen without waiting, however large it is. */
export const writeNow = () => writeHere(shownProblem.peek(), outline.peek(), false);

export function keepProblem() {
  effect(() => {
    const problem = shownProblem.value;
    const own = outline.value;
    problem.schedules.value;
    problem.wrongText.value;
    if (untracked(() => writeHere(problem, own, true))) return;
    const timer = setTimeout(() => writeInWorker(problem, own), own.source ? 0 : SETTLE_MS);
    return () => clearTimeout(timer);
  });
  onLeaving(writeNow);

  const secure = () => writeNow() && store.writeJournal();
  tab.addEventListener("beforeunload", (event) => secure() || event.preventDefault());
  // A phone may end a hidden page without any further event.
  for (const type of ["visibilitychange", "pagehide"]) tab.addEventListener(type, secure);
}
