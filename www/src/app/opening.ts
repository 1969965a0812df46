/** Opens a problem from any source. If that fails, the current problem stays. */
import { batch, effect, signal } from "@preact/signals";
import { startAfresh } from "./choice";
import { messageOf, type Report, type Source } from "./core";
import { goToOpening } from "./player";
import { adopt, loadHere, travels } from "./problem";
import { inNewWorker } from "./workers";

/** The last attempt to open something, for telling the user how it went and letting them read it another way. */
export interface Attempt {
  report: Report;
  source?: Source;
  file?: Blob;
}

export const attempt = signal<Attempt | undefined>(undefined);
export const isOpening = signal(false);

// After an undo, the report may be about another problem than the one on screen.
effect(() => {
  travels.value;
  attempt.value = undefined;
});

let latest = 0;

export function complain(error: string, source?: Source) {
  attempt.value = { report: failure(error), source };
}

function failure(error: string): Report {
  return { error, kind: null, flag: null, notices: [], understood: {}, sheets: [] };
}

async function load(source: Source, file?: Blob) {
  try {
    return source.type === "example"
      ? loadHere(source)
      : await inNewWorker((worker) => worker.load(source, file));
  } catch (error) {
    return { document: undefined, report: failure(`It could not be read: ${messageOf(error)}`) };
  }
}

/** Resolves to the report, or to nothing if a later request took over. */
export async function open(source: Source, file?: Blob, { undoable = true, quiet = false } = {}) {
  const ticket = ++latest;
  isOpening.value = source.type !== "example";
  const { document, report } = await load(source, file);
  if (ticket !== latest) return undefined;
  batch(() => {
    isOpening.value = false;
    if (document || !quiet) attempt.value = quiet ? undefined : { report, source, file };
    if (!document) return;
    adopt(document, source, { undoable });
    startAfresh();
    goToOpening();
  });
  return report;
}
