/** What the user is pointing at, in any view. */
import { signal } from "@preact/signals";

export const pointedTask = signal<number | undefined>(undefined);

export interface Hint {
  /** In the window's coordinates. The hint appears just below, or else above. */
  x: number;
  y: number;
  heading?: string;
  text: string;
}

export const hint = signal<Hint | undefined>(undefined);

/** Props that make an element mark its task in every view. */
export function pointsAt(task: number | null | undefined) {
  const point = (at: number | undefined) => () => {
    pointedTask.value = at;
  };
  return { onPointerEnter: point(task ?? undefined), onPointerLeave: point(undefined) };
}
