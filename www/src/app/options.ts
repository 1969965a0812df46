/** The labs' own ways of showing, by their fields in a link. See `LabPage.options`. */

import { computed, signal } from "@preact/signals";
import { shownProblem } from "./openProblems";

/** How processors are written is a habit of the reader. Any other option stays with its problem. */
const HABITS = ["addresses"];
const habits = signal<Record<string, string>>({});

export const options = computed(() => ({ ...habits.value, ...shownProblem.value.options.value }));

export function setOption(name: string, value: string) {
  const owner = HABITS.includes(name) ? habits : shownProblem.value.options;
  owner.value = { ...owner.value, [name]: value };
}
