/** Schedules from other programs. They belong to one problem, and are judged again after each edit to it. */
import { computed, effect, signal } from "@preact/signals";
import { whereabouts } from "./keeping";
import { outline } from "./problem";
import { keepInTab, keptInTab } from "./tabStorage";

export interface Outside {
  name: string;
  file: Uint8Array;
}

const NONE: Outside[] = [];
const byOpening = signal<Partial<Record<number, Outside[]>>>({});
export const outside = computed(() => byOpening.value[outline.value.opening] ?? NONE);
/** What is wrong with those that are not drawn. */
export const faults = signal(new Map<Outside, string>());
/** Whether a reload would find them again. */
export const areKept = signal(true);

export function setOutside(all: Outside[]) {
  byOpening.value = { ...byOpening.value, [outline.peek().opening]: all };
}

/** By opening: the address of the version that they were last kept for. */
const keptFor = new Map<number, string>();

effect(() => {
  const [place, { opening }] = [whereabouts.value, outline.peek()];
  const [about, all] = [JSON.stringify(place), byOpening.value[opening]];
  if (typeof place === "string") return;
  if (all) {
    keepInTab("outside", keptFor.get(opening) ?? about, undefined);
    keptFor.set(opening, about);
    const texts = all.map(({ name, file }) => [
      name,
      Array.from(file, (byte) => String.fromCharCode(byte)).join(""),
    ]);
    areKept.value = all.length === 0 || keepInTab("outside", about, texts);
  } else {
    const kept = keptInTab<[string, string][]>("outside", about);
    if (kept)
      setOutside(
        kept.map(([name, text]) => ({ name, file: Uint8Array.from(text, (each) => each.charCodeAt(0)) })),
      );
  }
});
