/** What a clicker's two buttons do in each mode. */

import { computed } from "@preact/signals";
import { shownBuilding } from "./building";
import { mode } from "./mode";
import { shownParts } from "./parts";
import { isAtEnd, isAtStart, next, previous } from "./player";
import { attempt, goBack, goOn, isAnswered, question, reveal } from "./quiz";

export type Way = "next" | "prev";

/** A way has no move where there is nothing further to show. */
export const moves = computed((): Partial<Record<Way, () => void>> => {
  const building = shownBuilding.value;
  if (building)
    return { next: building.advance.value, prev: building.canUndo.value ? building.undo : undefined };
  if (mode.value === "practise")
    return {
      next: question.value && (isAnswered.value ? goOn : reveal),
      prev: attempt.value.at > 0 ? goBack : undefined,
    };
  if (mode.value === "experiment" || !shownParts.value.includes("player")) return {};
  return { next: isAtEnd.value ? undefined : next, prev: isAtStart.value ? undefined : previous };
});
