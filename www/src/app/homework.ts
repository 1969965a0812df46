/** The homework that the address names, to do or to mark. */

import { batch, effect, untracked } from "@preact/signals";
import type { Attachment } from "../store/records";
import { type Homework, type Marks, OpenedHomework } from "./core";
import { bytesOf } from "./files";
import { ownSignal } from "./ownSignal";
import { kept, store } from "./store";

export type Role = "homework" | "marking";

/** What a lecturer does while marking. These are kept, and the marks are worked out from them again. */
type MarkingStep =
  /** Without a file, it is one that the browser could not read. */
  { type: "handIn"; name: string; file?: Attachment } | { type: "countInstead"; source: string };

export interface Opened {
  role: Role;
  packed: string;
  own: OpenedHomework;
  about: Homework;
  /** The steps that `own` has been given. */
  taken: MarkingStep[];
}

const [homework, setHomework] = ownSignal<Opened | undefined>(undefined);
const [marks, setMarks] = ownSignal<Marks | undefined>(undefined);
/** How many files are still to be marked. */
const [unmarked, setUnmarked] = ownSignal(0);

export { homework, marks, unmarked };

function show(named?: Pick<Opened, "role" | "packed">) {
  batch(() => {
    setMarks(undefined);
    setUnmarked(0);
    setHomework(undefined);
    if (!named) return;
    const own = new OpenedHomework(named.packed);
    setHomework({ ...named, own, about: own.about(), taken: [] });
  });
}

/** Returns whether the address names any. Throws if that is damaged. */
export function openHomework(hash: string): boolean {
  const fields = new URLSearchParams(hash.slice(1));
  const role = (["homework", "marking"] as const).find((each) => fields.has(each));
  show(role && { role, packed: fields.get(role) ?? "" });
  return role !== undefined;
}

const stepsOf = ({ own }: Opened) => kept<MarkingStep[]>(`marking ${own.fingerprint()}`, []);

const BURST_MS = 30;

async function take(own: OpenedHomework, step: MarkingStep) {
  if (step.type === "countInstead") {
    // A choice of a hand-in that can no longer be read lapses, and that hand-in's row says why.
    if (own.marks().students.some(({ source, state }) => source === step.source && state === "repeated"))
      own.choose(step.source);
    return;
  }
  const content = step.file && (await store.read(step.file).catch(() => undefined));
  if (content) own.mark(step.name, content);
  else own.markUnread(step.name);
}

/** Brings the marks up to date with the kept steps, which another tab may have added to or cleared. */
async function catchUp(opened: Opened) {
  const isShown = () => opened === homework.peek();
  const steps = stepsOf(opened).peek();
  const { own, taken } = opened;
  if (!isShown()) return;
  if (JSON.stringify(taken) !== JSON.stringify(steps.slice(0, taken.length))) return show(opened);
  let pauseAt = performance.now() + BURST_MS;
  for (const step of steps.slice(taken.length)) {
    setUnmarked(steps.length - taken.length);
    await take(own, step);
    taken.push(step);
    if (performance.now() > pauseAt) {
      await new Promise((resume) => setTimeout(resume));
      pauseAt = performance.now() + BURST_MS;
    }
    if (!isShown()) return;
  }
  batch(() => {
    setUnmarked(0);
    setMarks(taken.length > 0 ? own.marks() : undefined);
  });
}

let marking = Promise.resolve();
effect(() => {
  const opened = homework.value;
  if (opened?.role !== "marking") return;
  stepsOf(opened).value;
  untracked(() => {
    marking = marking.then(() => catchUp(opened));
  });
});

function add(opened: Opened | undefined, added: MarkingStep[]) {
  const steps = opened && stepsOf(opened);
  if (steps) steps.value = [...steps.value, ...added];
}

/** By name, since the first counts of a student's hand-ins that are equally full. */
export async function markFiles(files: File[]) {
  const opened = homework.value;
  const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name));
  const contents = await Promise.all(sorted.map((file) => bytesOf(file).catch(() => undefined)));
  const stepOf = ({ name }: File, at: number): MarkingStep => ({
    type: "handIn",
    name,
    file: contents[at] && store.attach(contents[at]),
  });
  add(opened, sorted.map(stepOf));
}

/** Counts this hand-in in place of the one that counts for its student now. */
export const countInstead = (source: string) => add(homework.value, [{ type: "countInstead", source }]);

export function removeHandIns() {
  if (homework.value) stepsOf(homework.value).value = [];
}
