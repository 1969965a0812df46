/** Opens a problem from any source, as a new record or from its own. If that fails, the current problem stays. */

import { batch, effect, signal } from "@preact/signals";
import { type Entry, isAttachment, revisionOf } from "../store/records";
import { startAfresh } from "./choice";
import { menus, messageOf, type Outline, type Report, type Source } from "./core";
import { markAsRecorded } from "./keeping";
import { mode } from "./mode";
import { adopt, type OpenProblem, returnTo, shownProblem } from "./openProblems";
import { ownSignal } from "./ownSignal";
import { goToFirstStep, goToOpening } from "./player";
import { historyMoves, loadHere, outline } from "./problem";
import { store } from "./store";
import { inNewWorker } from "./workers";

/** The last attempt to open something, for telling the user how it went and letting them read it another way. */
export interface Attempt {
  report: Report;
  source?: Source;
  file?: Blob;
}

const [attempt, setAttempt] = ownSignal<Attempt | undefined>(undefined);
/** A table that waits for the user's word before it replaces anything. Without a document, it cannot be read this way. */
const [proposal, setProposal] = ownSignal<
  (Attempt & { source: Source; document?: Uint8Array; take(): void }) | undefined
>(undefined);
const [isOpening, setOpening] = ownSignal(false);

export { attempt, isOpening, proposal };

// After an undo, the report may be about another problem than the one on screen.
effect(() => {
  historyMoves.value;
  setAttempt(undefined);
});

let latest = 0;

export function complain(error: string, source?: Source) {
  setAttempt({ report: failure(error), source });
}

export const dismissAttempt = () => setAttempt(undefined);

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

function take(document: Uint8Array, source: Source, describe: (own: Outline) => Partial<OpenProblem>) {
  adopt(document, source, describe);
  startAfresh();
  goToOpening();
}

export function acceptProposal() {
  if (!proposal.value?.document) return;
  const { report, source, file, take } = proposal.value;
  batch(() => {
    setProposal(undefined);
    setAttempt({ report, source, file });
    take();
  });
}

export function dropProposal() {
  latest++;
  setOpening(false);
  setProposal(undefined);
}

/** One from a menu is for learning from, and so opens at its first step. */
export async function openExample(source: Source) {
  const isBlank = menus.labs.some(({ examples }) =>
    examples.some(({ id, isBlank }) => isBlank && source.type === "example" && id === source.id),
  );
  await open(source, undefined, { onShown: !isBlank && mode.value === "step" ? goToFirstStep : undefined });
}

interface Manner extends Partial<Pick<OpenProblem, "isPassing" | "trialOf">> {
  /** For its record, if that is not to be a fresh one. */
  id?: string;
  /** Whether it is the problem on screen over again, such as a family's next member. */
  isVariation?: boolean;
  /** Whether to say nothing of how it went. */
  quiet?: boolean;
  /** Whether to ask before showing it, even if it is in no doubt. */
  asks?: boolean;
  isSmall?: boolean;
  /** Changes the view along with the problem. */
  onShown?(): void;
}

/** A variation takes the place of the problem on screen, unless the user has put any work into that. */
function succession({ kind }: Outline): Partial<OpenProblem> {
  const { id, revision, before, options, schedules, wrongText } = shownProblem.value;
  const { source, canRedo } = outline.value;
  const isUntouched = source && !canRedo && schedules.value.length === 0 && !wrongText.value;
  return isUntouched && kind === outline.value.kind ? { id, revision, before, options } : {};
}

/** What a lab rounds away is still in the file, for a lab that does not. */
async function originalOf(file: Blob | undefined, { kind }: Report) {
  const isRounded = menus.labs.some((lab) => lab.kind === kind && lab.roundsLogs);
  return isRounded ? await file?.arrayBuffer().then((bytes) => new Uint8Array(bytes)) : undefined;
}

/** Resolves to the report, or to nothing if a later request took over. */
export async function open(source: Source, file?: Blob, manner: Manner = {}) {
  const { id, isPassing = false, trialOf, quiet, asks, isSmall = source.type === "example" } = manner;
  const ticket = ++latest;
  setOpening(!isSmall);
  const { document, report } = await load(source, file, isSmall);
  const original = source.type === "file" ? await originalOf(file, report) : undefined;
  if (ticket !== latest) return undefined;

  const describe = (own: Outline): Partial<OpenProblem> => {
    const isVariation = manner.isVariation || (file !== undefined && file === shownProblem.value.file);
    const isOwn = source.type === "file" && !trialOf;
    return {
      isOwn,
      isPassing,
      trialOf,
      file,
      original,
      ...(id && { id: signal(id) }),
      ...(isVariation && succession(own)),
    };
  };
  const show = () => {
    if (!document) return;
    take(document, source, describe);
    manner.onShown?.();
  };
  const isInDoubt = report.preview !== null && (document ? report.isGuess : report.flag !== null);
  batch(() => {
    setOpening(false);
    setProposal(asks || (isInDoubt && !quiet) ? { report, source, file, document, take: show } : undefined);
    if (proposal.value) return;
    if (document || !quiet) setAttempt(quiet ? undefined : { report, source, file });
    show();
  });
  return report;
}

/** Whether a problem has come on screen, or `undefined` if a later request took over. */
export type Shown = boolean | undefined;

async function loadRecord({ value: record }: Entry<"problem">) {
  const { content, title } = record;
  const form = isAttachment(content) ? await store.read(content) : content;
  const isFile = form instanceof Uint8Array;
  const source: Source = isFile
    ? { type: "file", name: record.name ?? (title || "Your problem"), options: {} }
    : form;
  const { document, report } = await load(
    source,
    isFile ? new Blob([form as BlobPart]) : undefined,
    source.type === "example",
  );
  if (!document) throw new Error(report.error ?? "");
  const schedules = await Promise.all(
    (record.schedules ?? []).map(async ({ name, file }) => ({ name, file: await store.read(file) })),
  );
  const original = record.original && (await store.read(record.original));
  return { document, source: record.readFrom ?? source, form, schedules, original };
}

async function openRecord(id: string, isCopy: boolean, onShown?: () => void): Promise<Shown> {
  const ticket = ++latest;
  const entry = store.get("problem", id);
  if (!entry) return false;
  setOpening(true);
  const loaded = await loadRecord(entry).catch(messageOf);
  if (ticket !== latest) return undefined;
  setOpening(false);
  if (typeof loaded === "string") {
    complain(`The stored problem could not be opened. ${loaded}`);
    return false;
  }
  const describe = ({ version }: Outline): Partial<OpenProblem> => ({
    // A copy of a file is written anew, since it may fit in a link.
    content: signal(isCopy && loaded.form instanceof Uint8Array ? undefined : { version, form: loaded.form }),
    original: loaded.original,
    schedules: signal(loaded.schedules),
    wrongText: signal(entry.value.wrongText),
    ...(!isCopy && {
      id: signal(id),
      revision: revisionOf(entry),
      isOwn: entry.isOwn,
      trialOf: entry.value.trialOf,
    }),
  });
  batch(() => {
    setAttempt(undefined);
    take(loaded.document, loaded.source, describe);
    if (!isCopy) markAsRecorded(shownProblem.value);
    onShown?.();
  });
  return true;
}

/** Opens a record as a new one, so that edits leave it as it is. */
export const openCopy = (id: string) => openRecord(id, true);

/** Goes on with a record. If this tab has it open, it shows at once, and with its Undo. */
export async function reopen(id: string, onShown?: () => void): Promise<Shown> {
  const isOpen = batch(() => {
    if (!returnTo(id)) return false;
    dropProposal();
    if (attempt.value?.report.error) setAttempt(undefined);
    onShown?.();
    return true;
  });
  return isOpen || openRecord(id, false, onShown);
}
