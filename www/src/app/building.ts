/** The schedule that a student is building. */

import { batch, effect, signal } from "@preact/signals";
import { type Builder, messageOf, type Progress } from "./core";
import { exercise, mode } from "./mode";
import { editor, outline } from "./problem";
import { keepInTab, keptInTab } from "./tabStorage";

export let builder: Builder | undefined;
/** Or why there can be none. A new object after every move. */
export const built = signal<Progress | string>("");
/** Why the last move could not be made at all. */
export const refusedMove = signal<string | undefined>(undefined);

let subject = "";

export function move(make: (builder: Builder) => void) {
  if (!builder) return;
  try {
    make(builder);
    refusedMove.value = undefined;
  } catch (error) {
    refusedMove.value = messageOf(error);
  }
  const progress = builder.progress();
  built.value = progress;
  keepInTab("built", subject, progress.tasks);
}

effect(() => {
  outline.value;
  builder?.free();
  builder = undefined;
  if (mode.value !== "practise" || exercise.value !== "build") return;
  batch(() => {
    try {
      builder = editor.builder();
      subject = editor.link() ?? "";
      const kept = keptInTab<Progress["tasks"]>("built", subject) ?? [];
      move((own) => {
        for (const [task, { place, start }] of kept.entries())
          if (place !== null) own.put(task, place, start);
      });
    } catch (error) {
      built.value = messageOf(error);
    }
  });
});
