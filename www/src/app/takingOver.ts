/** Where and how a step of the run on screen can be taken over. */

import { computed } from "@preact/signals";
import { concealing, isRanking, step } from "./cursor";
import { isFocused } from "./lessonPlace";
import { mode } from "./mode";
import { editor, outline } from "./problem";
import { isReviewing } from "./review";
import { isStale, view } from "./solving";
import { takeOver } from "./whatIf";

/** The core refuses more tasks than this too, and the page then leaves a drag to panning. */
const MOST_TASKS = 1000;

/** Each step's task and row. The list is empty where there is nothing to take over. */
export const turns = computed(() => {
  const { tasks, machines } = outline.value;
  // A lesson's words would be false of a changed run, unless they are about its review.
  const isAllowed = mode.value === "step" && !concealing.value && (!isFocused.value || isReviewing.value);
  return isAllowed && machines > 0 && tasks <= MOST_TASKS && !isStale.value
    ? (view.value?.turns() ?? [])
    : [];
});

export const machineNames = computed(() => (outline.value.machines > 0 ? editor.machineNames() : []));

/** The step that the cursor is at, unless it is still among the ranks. */
export const currentTurn = computed(() => (isRanking.value ? undefined : turns.value[step.value - 1]));

export const stepOf = (task: number) => turns.value.findIndex((turn) => turn.task === task) + 1;

export function putOn(task: number, row: number, at: number) {
  const name = turns.value[stepOf(task) - 1]?.name;
  const place = machineNames.value[row];
  if (name !== undefined && place !== undefined) takeOver({ step: at, task: name, place });
}
