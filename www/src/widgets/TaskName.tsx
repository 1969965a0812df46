import { computed } from "@preact/signals";
import { snapshot } from "../app/cursor";
import { view } from "../app/solving";

export function Swatch({ colour }: { colour: string | null | undefined }) {
  return colour ? <i class="swatch" style={{ background: colour }} /> : null;
}

const colouredBy = computed(() =>
  snapshot.value?.legend.length ? snapshot.value.colours?.chosen : undefined,
);
/** Whether colours stand for classes of task, which only the run knows. */
export const isClassed = computed(() => colouredBy.value !== undefined);

export function colourOf(task: number) {
  colouredBy.value;
  return view.value?.colour(task);
}

/** A task of the run on screen, with its colour. */
export function TaskName({ task, name }: { task: number; name: string }) {
  return (
    <>
      <Swatch colour={colourOf(task)} />
      {name}
    </>
  );
}
