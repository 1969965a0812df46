/** The problems that this tab has open. Each has its own Undo, and stands for one record of the store. */

import { batch, type Signal, signal } from "@preact/signals";
import { freshId, type LinkedSource, revisionOf, type WrongText } from "../store/records";
import type { Outline, Source } from "./core";
import { ownSignal } from "./ownSignal";
import { editor, noteArrival, outline } from "./problem";
import { store } from "./store";

/** Up to this many cells, a problem is written at once on this thread. */
const SMALL = 4096;
/** The others are closed, and come back from the store without their Undo. */
const MOST_OPEN = 40;
const MOST_LARGE_OPEN = 4;

export interface Outside {
  name: string;
  file: Uint8Array;
}

/** The words that a link puts above the page. */
export interface Heading {
  title?: string;
  note?: string;
  /** A note that quotes figures of an example, and so holds only while that is not edited. */
  about?: string;
}

/** One version of a problem, in the form in which it is stored. Bytes are a problem file. */
export interface Content {
  version: number;
  form: LinkedSource | Uint8Array;
}

export interface OpenProblem {
  /** Of its record. If another tab changes that record, this one's next change goes to a new one. */
  id: Signal<string>;
  /** Of the record, as this tab last read or wrote it. */
  revision?: string;
  /** As it stood when it was last on screen. */
  outline: Outline;
  /** `undefined` until it is first written, and behind while a large problem is being written. */
  content: Signal<Content | undefined>;
  /** Whether it is work even without an edit, as a file is and an example is not. */
  isOwn: boolean;
  /** A lesson's problem gets a record only if it is changed, and does not become its lab's problem. */
  isPassing: boolean;
  trialOf?: string;
  /** The file that it was read from. Its bytes are stored only where the lab has rounded some away. */
  file?: Blob;
  original?: Uint8Array;
  schedules: Signal<Outside[]>;
  wrongText: Signal<WrongText | undefined>;
  /** The ways of showing that belong to this problem, such as the figure that ranks. */
  options: Signal<Record<string, string>>;
  heading: Signal<Heading>;
  /** Where Undo leads when no edit is left to take back, and where Redo then leads. */
  before?: string;
  after?: { id: string; version: number };
}

export const isLarge = ({ tasks, machines }: Outline) => tasks * Math.max(machines, 1) > SMALL;

function create(details: Partial<OpenProblem>): OpenProblem {
  return {
    id: signal(freshId()),
    outline: editor.outline(),
    content: signal(undefined),
    isOwn: false,
    isPassing: false,
    schedules: signal([]),
    wrongText: signal(undefined),
    options: signal({}),
    heading: signal({}),
    ...details,
  };
}

/** Behind the door stands an example that nobody has asked for. */
const [shownProblem, setShownProblem] = ownSignal(create({ isPassing: true }));

export { shownProblem };

/** The one that was on screen last comes first. */
let opened = [shownProblem.peek()];

let beforeLeaving = (_: OpenProblem) => {};

/** `listener` is called while the problem is still open, and so can still write it. */
export function onLeaving(listener: typeof beforeLeaving) {
  beforeLeaving = listener;
}

function leave() {
  const left = shownProblem.peek();
  left.outline = outline.peek();
  beforeLeaving(left);
}

function arrive(problem: OpenProblem, isReturn: boolean) {
  const others = opened.filter((other) => other !== problem);
  const large = others.filter((other) => isLarge(other.outline));
  const isClosed = (other: OpenProblem, at: number) =>
    at >= MOST_OPEN || large.indexOf(other) >= MOST_LARGE_OPEN - 1 || other.id.peek() === problem.id.peek();
  for (const other of others.filter(isClosed)) editor.close(other.outline.opening);
  opened = [problem, ...others.filter((other, at) => !isClosed(other, at))];
  batch(() => {
    setShownProblem(problem);
    noteArrival(isReturn);
  });
}

/** Opens a further problem. `describe` is given its outline, and says what else is known of it. */
export function adopt(
  document: Uint8Array,
  source: Source,
  describe: (own: Outline) => Partial<OpenProblem>,
) {
  leave();
  editor.open(document, source);
  const own = editor.outline();
  const before = opened.find((other) => other.outline.kind === own.kind && !other.isPassing)?.id.peek();
  arrive(create({ before, ...describe(own) }), false);
}

/** Shows a problem as it was left. Returns false if it is not open, or if another tab has changed it since. */
export function returnTo(id: string): boolean {
  const problem = opened.find((each) => each.id.peek() === id);
  const stored = store.get("problem", id);
  if (!problem || (stored && revisionOf(stored) !== problem.revision)) return false;
  if (problem === shownProblem.peek()) return true;
  leave();
  editor.show(problem.outline.opening);
  arrive(problem, true);
  return true;
}
