/** What a lecturer's link puts around the page, and the layouts for a projector and for a course page. */

import { computed, effect, signal } from "@preact/signals";
import { algorithmId, algorithms, kind } from "./choice";
import { openings } from "./problem";

export const heading = signal<{ title?: string; note?: string }>({});
// It is about one problem.
effect(() => {
  openings.value;
  heading.value = {};
});
export const layout = signal<"full" | "present" | "embed">("full");

/** The only algorithms to offer, in one lab. */
export const narrowed = signal<{ kind: string; ids: string[] } | undefined>(undefined);
export const narrowedIds = computed(() =>
  narrowed.value?.kind === kind.value ? narrowed.value.ids : undefined,
);

export const isOffered = ({ id }: { id: string }) =>
  id === algorithmId.value || (narrowedIds.value?.includes(id) ?? true);
export const offered = computed(() => algorithms.value.filter(isOffered));

/** The projector's layout is made for a screen of about this size, and then magnified. */
const STAGE = { width: 860, height: 480 };
const fit = () => Math.max(1, Math.min(innerWidth / STAGE.width, innerHeight / STAGE.height));
const fitting = signal(fit());
addEventListener("resize", () => {
  fitting.value = fit();
});
export const magnification = computed(() => (layout.value === "present" ? fitting.value : 1));
