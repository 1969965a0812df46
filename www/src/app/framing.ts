/** What a lecturer's link puts around the page, and the layouts for a projector and for a course page. */

import { computed, effect, signal } from "@preact/signals";
import { algorithmId, algorithms, kind } from "./choice";
import { magnificationOf } from "./magnification";
import { type Heading, shownProblem } from "./openProblems";
import { ownSignal } from "./ownSignal";

/** It is about one problem, and stays with that. */
export const heading = computed(() => shownProblem.value.heading.value);

export function setHeading(words: Heading) {
  shownProblem.value.heading.value = words;
}

export const [layout, setLayout] = ownSignal<"full" | "present" | "embed">("full");

/** The only algorithms to offer, in one lab. */
export const [narrowed, setNarrowed] = ownSignal<{ kind: string; ids: string[] } | undefined>(undefined);
export const narrowedIds = computed(() =>
  narrowed.value?.kind === kind.value ? narrowed.value.ids : undefined,
);

export const isOffered = ({ id }: { id: string }) =>
  id === algorithmId.value || (narrowedIds.value?.includes(id) ?? true);
export const offered = computed(() => algorithms.value.filter(isOffered));

const windowSize = signal({ width: innerWidth, height: innerHeight });
addEventListener("resize", () => {
  windowSize.value = { width: innerWidth, height: innerHeight };
});
export const magnification = computed(() => magnificationOf(layout.value, windowSize.value));
/** Whether the workspace is high enough for two rows of large pictures. */
export const isTall = computed(() => windowSize.value.width >= 1140 && windowSize.value.height >= 750);
/** Whether a slide is wide enough for words beside a picture. */
export const isWide = computed(() => windowSize.value.width >= 900);
effect(() => document.documentElement.style.setProperty("--magnified", String(magnification.value)));
