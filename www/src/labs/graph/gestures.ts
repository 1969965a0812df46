/** Edits that are made in the drawing. */

import { effect } from "@preact/signals";
import type { Gesture, Item } from "../../app/core";
import { selected, setSelected, snapshot } from "../../app/cursor";
import { ownSignal } from "../../app/ownSignal";
import { edit, outline, refusal, showRefusal, showRemark } from "../../app/problem";

/** The edge that was last refused, while its message shows. */
const [refusedEdge, setRefusedEdge] = ownSignal<[number, number] | undefined>(undefined);

export function draw(gesture: Gesture): boolean {
  setRefusedEdge(undefined);
  return edit({ type: "draw", gesture });
}

export function join(from: number, to: number) {
  setSelected(undefined);
  if (!draw({ type: "join", from, to })) setRefusedEdge([from, to]);
}

export function addTask() {
  if (edit({ type: "addTask" })) setSelected(undefined);
}

export function remove(item: Item) {
  const name = snapshot.value?.inspection?.name;
  if (!draw({ type: "remove", item })) return;
  setSelected(undefined);
  showRemark(`Removed ${name}${item.type === "task" ? " and its edges" : ""}. Undo brings it back.`);
}

export function select(item: Item | undefined) {
  showRefusal();
  setSelected(item);
}

export function selectTask(index: number | undefined) {
  select(index === undefined ? undefined : { type: "task", index });
}

/** Moves the selection through the tasks, in table order. */
export function selectNext(by: 1 | -1) {
  const { tasks } = outline.value;
  const from = selected.value?.type === "task" ? selected.value.index : by > 0 ? -1 : 0;
  if (tasks > 0) select({ type: "task", index: (from + by + tasks) % tasks });
}

effect(() => {
  if (refusal.value === undefined) setRefusedEdge(undefined);
});

export { refusedEdge };
