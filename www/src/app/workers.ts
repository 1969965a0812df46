import { signal } from "@preact/signals";
import { proxy, type Remote, transfer, wrap } from "comlink";
import { compiled, type Outline } from "./core";
import { editor, outline } from "./problem";
import type { Service, Standings } from "./worker";
import InlineWorker from "./worker?worker&inline";

export function startWorker() {
  const worker = new InlineWorker();
  const service = wrap<Service>(worker);
  void service.start(compiled);
  // A worker that dies answers nothing, so whoever waits for it races this.
  const crash = new Promise<never>((_, reject) => {
    worker.addEventListener("error", () => reject(new Error("Its worker crashed. Your problem is safe.")));
  });
  return { service, crash, end: () => worker.terminate() };
}

/** A worker for one job. WebAssembly never gives memory back, but ending its worker does. */
export async function inNewWorker<T>(job: (service: Remote<Service>) => Promise<T>): Promise<T> {
  const { service, crash, end } = startWorker();
  try {
    return await Promise.race([job(service), crash]);
  } finally {
    end();
  }
}

/** How far the chosen algorithm has got, from 0 to 1. */
export const progress = signal(0);
/** A running search's convergence, for `paintConvergence`. */
export const liveCurve = signal<Uint8Array | undefined>(undefined);
/** The ranking while searches are still running, with the ticket that it was asked for under. */
export const earlyStandings = signal<[Standings, number] | undefined>(undefined);

/** The worker that holds a copy of the problem, with the version that it was last sent. */
let holder: (ReturnType<typeof startWorker> & { version?: Outline }) | undefined;

/** Runs a job on the problem as it now stands. */
export async function withProblem<T>(job: (service: Remote<Service>) => Promise<T>): Promise<T> {
  if (!holder) {
    holder = startWorker();
    void holder.service.listen(
      proxy((share: number, curve?: Uint8Array) => {
        progress.value = share;
        liveCurve.value = curve;
      }),
      proxy((standings: Standings, ticket: number) => {
        earlyStandings.value = [standings, ticket];
      }),
    );
  }
  const mine = holder;
  try {
    const changes = mine.version === outline.peek() ? undefined : editor.changes(mine.version === undefined);
    mine.version = outline.peek();
    const revised = changes && mine.service.revise(transfer(changes, [changes.buffer]));
    const [, result] = await Promise.race([Promise.all([revised, job(mine.service)]), mine.crash]);
    return result;
  } catch (error) {
    // A worker that has failed cannot be trusted again. Jobs sent to it may still answer, so it ends later.
    if (holder === mine) holder = undefined;
    setTimeout(mine.end, 5000);
    throw error;
  }
}
