/** Schedules from other programs. They belong to one problem, and are judged again after each edit to it. */

import { computed } from "@preact/signals";
import { type Outside, shownProblem } from "./openProblems";
import { ownSignal } from "./ownSignal";

export type { Outside };

export const outside = computed(() => shownProblem.value.schedules.value);
/** What is wrong with those that are not drawn. */
const [faults, setFaults] = ownSignal(new Map<Outside, string>());

export { faults };

export function setOutside(all: Outside[]) {
  shownProblem.value.schedules.value = all;
}

export const showFaults = (found: Map<Outside, string>) => setFaults(found);
