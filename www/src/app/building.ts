/** A schedule that a student is building. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Builder, BuiltTask } from "./core";
import { messageOf } from "./core";
import { isFocused, lesson, lessonKey } from "./lessonPlace";
import { exercise, mode } from "./mode";
import { ownSignal } from "./ownSignal";
import { editor, outline } from "./problem";
import { shownRun } from "./solving";
import { kept } from "./store";

type Placed = Pick<BuiltTask, "place" | "start">;

/** `subject` says which problem it is of, so that a reload finds it again. */
export function createBuilding(builder: Builder, subject: string) {
  /** A new object after every move. */
  const progress = signal(builder.progress());
  /** Why the last move could not be made at all. */
  const refused = signal<string | undefined>(undefined);

  const board = kept<Placed[]>(`built ${subject}`, []);
  const earlier = signal<Placed[][]>([]);
  const undone = signal<Placed[][]>([]);

  function move(make: (builder: Builder) => void) {
    earlier.value = [...earlier.peek(), progress.peek().tasks];
    undone.value = [];
    apply(make);
  }

  function apply(make: (builder: Builder) => void) {
    batch(() => {
      try {
        make(builder);
        refused.value = undefined;
      } catch (error) {
        refused.value = messageOf(error);
      }
      progress.value = builder.progress();
    });
    const placed = progress.peek().tasks.map(({ place, start }) => ({ place, start }));
    // A board that was only looked at is no work.
    if (earlier.peek().length > 0 || board.peek().length > 0) board.value = placed;
  }

  const show = (tasks: Placed[]) =>
    apply(() => {
      for (const task of progress.peek().tasks.keys()) builder.remove(task);
      for (const [task, { place, start }] of tasks.entries())
        if (place !== null) builder.put(task, place, start);
    });
  const clear = () => move(() => show([]));
  function travel(from: typeof earlier, to: typeof earlier) {
    const wanted = from.value.at(-1);
    if (!wanted) return;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, progress.value.tasks];
    show(wanted);
  }
  const undo = () => travel(earlier, undone);
  const canUndo = computed(() => earlier.value.length > 0);

  /** The chosen algorithm makes at most so many moves. A lesson's board is for the student alone. */
  const handOver = computed(() => {
    const run = shownRun.value;
    const hasWaiting = progress.value.tasks.some(({ place }) => place === null);
    if (!hasWaiting || isFocused.value || run?.version !== outline.value) return undefined;
    return (most: number) => move(() => editor.handOver(builder, run.choice, run.record, most));
  });
  /** A clicker brings back a move that was taken back, and otherwise makes the algorithm's next one. */
  const advance = computed(() => {
    if (undone.value.length > 0) return () => travel(undone, earlier);
    const play = handOver.value;
    return play && (() => play(1));
  });

  show(board.peek());
  return { builder, progress, refused, move, clear, undo, canUndo, handOver, advance, show };
}

export type Building = ReturnType<typeof createBuilding>;

/** Of the problem on screen, or why there can be none. */
const [building, setBuilding] = ownSignal<Building | string>("");

/** The one on screen, if there is one. */
export const shownBuilding = computed(() =>
  mode.value === "practise" && exercise.value === "build" && typeof building.value !== "string"
    ? building.value
    : undefined,
);

/** For a link: each task's place and start, as in "0:0,,1:4". */
export function writePlaced(): string | undefined {
  const tasks = shownBuilding.value?.progress.value.tasks ?? [];
  return tasks.some(({ place }) => place !== null)
    ? tasks.map(({ place, start }) => (place === null ? "" : `${place}:${start}`)).join()
    : undefined;
}

export function showPlaced(text: string) {
  const read = ([place, start = ""]: string[]) => ({ place: place ? Number(place) : null, start });
  shownBuilding.value?.move(() =>
    shownBuilding.value?.show(text.split(",").map((each) => read(each.split(":")))),
  );
}

/** Each part of a lesson has a board of its own, which neither another part nor Practise may fill in. */
function subject(): string {
  const place = isFocused.value ? lesson.value : undefined;
  const problem = editor.link() ?? "";
  return place ? `${lessonKey(place)} ${place.at} ${problem}` : problem;
}

effect(() => {
  outline.value;
  if (mode.value !== "practise" || exercise.value !== "build") return;
  try {
    // Freed by the garbage collector, since a picture may still be painted from it.
    setBuilding(untracked(() => createBuilding(editor.builder(), subject())));
  } catch (error) {
    setBuilding(messageOf(error));
  }
});

export { building };
