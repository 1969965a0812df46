/** Opens a problem from any source. If that fails, the current problem stays. */

import { batch, effect, signal } from "@preact/signals";
import { startAfresh } from "./choice";
import { menus, messageOf, type Report, type Source } from "./core";
import { mode } from "./mode";
import { goToFirstStep, goToOpening } from "./player";
import { type Adoption, adopt, loadHere, travels } from "./problem";
import { inNewWorker } from "./workers";

/** The last attempt to open something, for telling the user how it went and letting them read it another way. */
export interface Attempt {
  report: Report;
  source?: Source;
  file?: Blob;
}

export const attempt = signal<Attempt | undefined>(undefined);
/** A table that waits for the user's word before it replaces anything. Without a document, it cannot be read this way. */
export const proposal = signal<(Attempt & { source: Source; document?: Uint8Array }) | undefined>(undefined);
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
  return {
    error,
    kind: null,
    flag: null,
    notices: [],
    understood: {},
    sheets: [],
    preview: null,
    isGuess: false,
  };
}

async function load(source: Source, file: Blob | undefined, isSmall: boolean) {
  try {
    return isSmall ? loadHere(source) : await inNewWorker((worker) => worker.load(source, file));
  } catch (error) {
    return { document: undefined, report: failure(`It could not be read: ${messageOf(error)}`) };
  }
}

function take(document: Uint8Array, source: Source, as: Adoption) {
  adopt(document, source, as);
  startAfresh();
  goToOpening();
}

export function acceptProposal() {
  if (!proposal.value?.document) return;
  const { document, ...accepted } = proposal.value;
  batch(() => {
    proposal.value = undefined;
    attempt.value = accepted;
    take(document, accepted.source, "open");
  });
}

export function dropProposal() {
  latest++;
  isOpening.value = false;
  proposal.value = undefined;
}

/** One from a menu is for learning from, and so opens at its first step. */
export async function openExample(source: Source) {
  const isBlank = menus.labs.some(({ examples }) =>
    examples.some(({ id, isBlank }) => isBlank && source.type === "example" && id === source.id),
  );
  await open(source, undefined, { atFirstStep: !isBlank && mode.value === "step" });
}

/** Resolves to the report, or to nothing if a later request took over. */
export async function open(
  source: Source,
  file?: Blob,
  {
    as = "open" as Adoption,
    quiet = false,
    asks = false,
    atFirstStep = false,
    isSmall = source.type === "example",
  } = {},
) {
  const ticket = ++latest;
  isOpening.value = !isSmall;
  const { document, report } = await load(source, file, isSmall);
  if (ticket !== latest) return undefined;
  const isInDoubt = report.preview !== null && (document ? report.isGuess : report.flag !== null);
  batch(() => {
    isOpening.value = false;
    proposal.value = asks || (isInDoubt && !quiet) ? { report, source, file, document } : undefined;
    if (proposal.value) return;
    if (document || !quiet) attempt.value = quiet ? undefined : { report, source, file };
    if (document) take(document, source, as);
    if (document && atFirstStep) goToFirstStep();
  });
  return report;
}
