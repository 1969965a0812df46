/** The homework that the address names, to do or to mark. */

import { signal } from "@preact/signals";
import { type Homework, type Marks, OpenedHomework } from "./core";
import { bytesOf } from "./files";

export type Role = "homework" | "marking";

export interface Opened {
  role: Role;
  own: OpenedHomework;
  about: Homework;
}

export const homework = signal<Opened | undefined>(undefined);
export const marks = signal<Marks | undefined>(undefined);
/** How many files are still to be marked. */
export const unmarked = signal(0);

/** Returns whether the address names any. Throws if that is damaged. */
export function openHomework(hash: string): boolean {
  const fields = new URLSearchParams(hash.slice(1));
  const role = (["homework", "marking"] as const).find((each) => fields.has(each));
  [homework.value, marks.value] = [undefined, undefined];
  if (!role) return false;
  const own = new OpenedHomework(fields.get(role) ?? "");
  homework.value = { role, own, about: own.about() };
  return true;
}

const BURST_MS = 30;

/** By name, since the first counts of a student's hand-ins that are equally full. */
export async function markFiles(files: File[]) {
  const own = homework.value?.own;
  const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name));
  unmarked.value += files.length;
  const contents = await Promise.all(sorted.map((file) => bytesOf(file).catch(() => undefined)));
  let pauseAt = performance.now() + BURST_MS;
  for (const [at, file] of sorted.entries()) {
    const content = contents[at];
    if (content) own?.mark(file.name, content);
    else own?.markUnread(file.name);
    unmarked.value--;
    if (performance.now() < pauseAt) continue;
    await new Promise((resume) => setTimeout(resume));
    pauseAt = performance.now() + BURST_MS;
  }
  if (own === homework.value?.own) marks.value = own?.marks();
}

/** Counts this hand-in in place of the one that counts for its student now. */
export function countInstead(source: string) {
  const own = homework.value?.own;
  own?.choose(source);
  marks.value = own?.marks();
}
