/** The way from a run to an optimal schedule of the same problem. */

import { batch, computed } from "@preact/signals";
import { isFocused } from "./lessonPlace";
import { mode } from "./mode";
import { showFinished } from "./player";
import { summary } from "./solving";
import { wantReview } from "./whatIf";

/** It is `undefined` unless an algorithm is known to give one, and the user may leave the run on screen. */
export const showOptimal = computed(() => {
  const optimalBy = summary.value?.ending?.optimalBy;
  if (!optimalBy || mode.value !== "step" || isFocused.value) return undefined;
  return () =>
    batch(() => {
      wantReview(false);
      showFinished(optimalBy);
    });
});
