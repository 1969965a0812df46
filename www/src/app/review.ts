/** Keeps the review up to date with the run, or with the schedule that a student has built. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { shownBuilding } from "./building";
import { messageOf, type Review } from "./core";
import { concealing } from "./cursor";
import { mode } from "./mode";
import { editor, outline } from "./problem";
import { bounds, shownRun, summary, view } from "./solving";
import { isReviewWanted } from "./whatIf";
import { startWorker } from "./workers";

/** A review would answer any question that is still open, so it waits until there is none. */
export const isReviewing = computed(
  () =>
    isReviewWanted.value &&
    !concealing.value &&
    (mode.value === "step" || Boolean(shownBuilding.value?.progress.value.makespan)),
);

/** Whether the run on screen would be reviewed, and not refused. */
export const canReviewRun = computed(() => view.value?.canReview() ?? false);

/** It is another object whenever the schedule is another. */
const subject = computed(() => {
  if (!isReviewing.value) return undefined;
  const run = shownRun.value;
  return shownBuilding.value?.progress.value ?? (run?.version === outline.value ? run : undefined);
});

const latest = signal<{ subject: unknown; review?: Review; refusal?: string } | undefined>(undefined);

/** The last review stays on screen while the next is worked out, so that the curve does not flicker. */
export const reviewed = computed(() => ({
  ...latest.value,
  isOutdated: !subject.value || latest.value?.subject !== subject.value,
}));

const bound = computed(() => summary.value?.ending?.bound);

function isProved(wanted: unknown): boolean {
  const known = latest.peek();
  const steps = known?.subject === wanted ? (known?.review?.steps ?? []) : undefined;
  return steps?.every(({ atLeast, atMost }) => atLeast === atMost) ?? false;
}

/** It has a worker of its own, which is ended as soon as its answer is no longer wanted. */
function startReview(wanted: unknown): () => void {
  const { service, end } = startWorker();
  const building = shownBuilding.value;
  const run = shownRun.value;
  const answer = building
    ? service.reviewSchedule(editor.document(), building.builder.slots())
    : run && service.reviewRun(editor.document(), bounds.value, run.choice, run.record, run.moves);
  let isWanted = true;
  const take = (result: { review?: Review; refusal?: string }) => {
    if (isWanted) latest.value = { subject: wanted, ...result };
    end();
  };
  answer?.then(
    (review) => take({ review }),
    (error) => take({ refusal: messageOf(error) }),
  );
  return () => {
    isWanted = false;
    end();
  };
}

effect(() => {
  const wanted = subject.value;
  // A stronger bound can narrow the ranges.
  bound.value;
  if (!isReviewing.value) latest.value = undefined;
  return wanted && !isProved(wanted) ? untracked(() => startReview(wanted)) : undefined;
});
