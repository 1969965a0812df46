/** What the user is pointing at, in any view. */

import { effect } from "@preact/signals";
import type { Tip } from "./core";
import { snapshot } from "./cursor";
import { ownSignal } from "./ownSignal";

export const [pointedTask, setPointedTask] = ownSignal<number | undefined>(undefined);

/** A student has picked this place in a picture. An open question takes it as its answer. */
export const [pickedPlace, setPickedPlace] = ownSignal<string | undefined>(undefined);

export interface Hint {
  /** In the window's coordinates. The hint appears just below, or else above. */
  x: number;
  y: number;
  heading?: string;
  text: string;
}

export const [hint, setHint] = ownSignal<Hint | undefined>(undefined);

// A hint about one picture says nothing true of the next.
effect(() => {
  snapshot.value;
  setHint(undefined);
});

/** Shows what a picture says of the spot under the pointer, or nothing. */
export function pointTo(tip: Tip | undefined, event?: PointerEvent) {
  setPointedTask(tip?.task ?? undefined);
  setHint(
    tip && event && { x: event.clientX, y: event.clientY + 10, heading: tip.heading, text: tip.detail },
  );
}

/** Props that make an element mark its task in every view. */
export function pointsAt(task: number | null | undefined) {
  const point = (at: number | undefined) => () => {
    setPointedTask(at);
  };
  return {
    "data-task": task ?? undefined,
    onPointerEnter: point(task ?? undefined),
    onPointerLeave: point(undefined),
  };
}
