/** A schedule that a student is building. */

import { batch, effect, signal, untracked } from "@preact/signals";
import type { Builder, Progress } from "./core";
import { messageOf } from "./core";
import { exercise, mode } from "./mode";
import { editor, outline } from "./problem";
import { keepInTab, keptInTab } from "./tabStorage";

/** `subject` says which problem it is of, so that a reload finds it again. */
export function createBuilding(builder: Builder, subject: string) {
  /** A new object after every move. */
  const progress = signal(builder.progress());
  /** Why the last move could not be made at all. */
  const refused = signal<string | undefined>(undefined);

  function move(make: (builder: Builder) => void) {
    batch(() => {
      try {
        make(builder);
        refused.value = undefined;
      } catch (error) {
        refused.value = messageOf(error);
      }
      progress.value = builder.progress();
    });
    keepInTab("built", subject, progress.peek().tasks);
  }

  function clear() {
    move(() => {
      for (const task of progress.peek().tasks.keys()) builder.remove(task);
    });
  }

  const kept = [...(keptInTab<Progress["tasks"]>("built", subject) ?? []).entries()];
  move(() => {
    for (const [task, { place, start }] of kept.sort(([, a], [, b]) => Number(a.start) - Number(b.start)))
      if (place !== null) builder.put(task, place, start);
  });
  return { builder, progress, refused, move, clear };
}

export type Building = ReturnType<typeof createBuilding>;

/** Of the problem on screen, or why there can be none. */
export const building = signal<Building | string>("");

effect(() => {
  outline.value;
  if (mode.value !== "practise" || exercise.value !== "build") return;
  try {
    // Freed by the garbage collector, since a picture may still be painted from it.
    building.value = untracked(() => createBuilding(editor.builder(), editor.link() ?? ""));
  } catch (error) {
    building.value = messageOf(error);
  }
});
