/** Keeps the run and the ranking up to date with the problem and the chosen algorithm. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { proxy, transfer } from "comlink";
import { algorithmId, choiceOf } from "./choice";
import { type Choice, menus, messageOf, type Outline, type RunView, type Standing } from "./core";
import { draft, editor, openings, outline } from "./problem";
import { type RunningWorker, startWorker } from "./workers";

export type Status =
  | { type: "ready" }
  /** There is progress only once the run has proved long enough to need it. */
  | { type: "working"; progress?: number }
  | { type: "slow" }
  | { type: "stopped" }
  | { type: "failed"; message: string };

/** Shorter waits show no sign of waiting, which would only flicker. */
const PATIENCE_MS = 250;

export const status = signal<Status>({ type: "working" });
export const view = signal<RunView | undefined>(undefined);
export const summary = computed(() => view.value?.summary());
export const ranking = signal<Standing[]>([]);
export const rankingIsLate = signal(false);

/** Whether the picture is of something other than what the table shows. */
export const isStale = computed(
  () => draft.value?.error !== undefined || (status.value.type === "working" && "progress" in status.value),
);

/** A slow algorithm runs only when asked for, and the asking lasts until another problem is opened. */
const asked = signal<{ id: string; opening: number } | undefined>(undefined);

export function ask(id: string) {
  batch(() => {
    algorithmId.value = id;
    asked.value = { id, opening: openings.value };
  });
}

export function stop() {
  void worker?.service.stop();
}

let worker: RunningWorker | undefined;
/** The version of the problem that the worker holds. */
let sent: Outline | undefined;
let latest = 0;
let startedAt = 0;

function service() {
  if (!worker) {
    worker = startWorker();
    void worker.service.onProgress(proxy(showProgress));
  }
  return worker.service;
}

function showProgress(progress: number) {
  if (status.value.type === "working" && performance.now() - startedAt > PATIENCE_MS) {
    status.value = { type: "working", progress };
  }
}

function show(next: RunView | undefined, nextStatus: Status) {
  const old = view.value;
  batch(() => {
    view.value = next;
    status.value = nextStatus;
  });
  old?.free();
}

async function solve(version: Outline, choice: Choice, isAsked: boolean, all: Choice[]) {
  const ticket = ++latest;
  startedAt = performance.now();
  status.value = { type: "working" };
  const lateness = setTimeout(() => {
    rankingIsLate.value = true;
  }, PATIENCE_MS);
  try {
    const document = version === sent ? undefined : editor.packed();
    sent = version;
    const result = await service().solve(document && transfer(document, [document.buffer]), choice, isAsked);
    if (ticket !== latest) return;
    if (typeof result === "string") show(undefined, { type: result });
    else show(editor.view(choice, result), { type: "ready" });
    void rank(ticket, all, lateness);
  } catch (error) {
    fail(error);
  } finally {
    if (ticket !== latest) clearTimeout(lateness);
  }
}

async function rank(ticket: number, all: Choice[], lateness: number) {
  const standings = await service().rank(all).catch(fail);
  clearTimeout(lateness);
  if (ticket !== latest || !standings) return;
  batch(() => {
    ranking.value = standings;
    rankingIsLate.value = false;
  });
}

/** A worker that has failed cannot be trusted again, so the next run gets a new one. */
function fail(error: unknown): undefined {
  worker?.end();
  worker = undefined;
  sent = undefined;
  show(undefined, { type: "failed", message: messageOf(error) });
}

/** Resolves once there is a first picture, or it is clear that there will be a wait for one. */
export function solveOnChange(): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS);
    effect(() => {
      const [version, id] = [outline.value, algorithmId.value];
      const isAsked = asked.value?.id === id && asked.value.opening === openings.value;
      const [choice, all] = [choiceOf(id), menus.algorithms.map((each) => choiceOf(each.id))];
      untracked(() => solve(version, choice, isAsked, all).then(resolve));
    });
  });
}
