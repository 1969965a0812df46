/** Where and how a step of the run on screen can be taken over. */

import { computed } from "@preact/signals";
import { concealing, isRanking, step } from "./cursor";
import { isFocused } from "./lessonPlace";
import { mode } from "./mode";
import { outline } from "./problem";
import { isReviewing } from "./review";
import { isStale, view } from "./solving";
import { takeOver } from "./whatIf";

/** The core refuses more tasks than this too, and the page then leaves a drag to panning. */
const MOST_TASKS = 1000;

/** Each step's task and place. The list is empty where there is nothing to take over. */
export const turns = computed(() => {
  // A lesson's words would be false of a changed run, unless they are about its review.
  const isAllowed = mode.value === "step" && !concealing.value && (!isFocused.value || isReviewing.value);
  return isAllowed && outline.value.tasks <= MOST_TASKS && !isStale.value ? (view.value?.turns() ?? []) : [];
});

/** Whether the algorithm can go on from a step that is taken over. */
export const canTakeOver = computed(() => turns.value.length > 0 && Boolean(view.value?.canTakeOver()));

export const placesOf = (task: number) => view.value?.placesOf(task) ?? [];

/** Names the place that is meant by a row of the chart. */
export const placeAt = (task: number, row: number) => view.value?.placeAt(task, row);

/** The step that the cursor is at, unless it is still among the ranks. */
export const currentTurn = computed(() => (isRanking.value ? undefined : turns.value[step.value - 1]));

export const stepOf = (task: number) => turns.value.findIndex((turn) => turn.task === task) + 1;

export function putOn(task: number, place: string | undefined, at: number) {
  const name = turns.value[stepOf(task) - 1]?.name;
  if (name !== undefined && place !== undefined) takeOver({ step: at, task: name, place });
}
