/** The selected cells, and the commands that act on them. */

import { computed, effect, signal } from "@preact/signals";
import type { Block } from "../../app/core";
import { ownSignal } from "../../app/ownSignal";
import { draft, edit, endDraft, openings, table } from "../../app/problem";

export interface Position {
  row: number;
  column: number;
}

const FIRST_TIME: Position = { row: 1, column: 1 };

const wanted = signal({ anchor: FIRST_TIME, cursor: FIRST_TIME });

/** Nothing looks selected, and no command acts, until the user has been in the table. */
export const [hasSelection, setHasSelection] = ownSignal(false);

function within({ row, column }: Position): Position {
  const { rows, columns } = table.value.shape;
  return { row: Math.max(0, Math.min(row, rows - 1)), column: Math.max(0, Math.min(column, columns - 1)) };
}

export const cursor = computed(() => within(wanted.value.cursor));

export const block = computed((): Block => {
  const from = within(wanted.value.anchor);
  const to = cursor.value;
  const top = Math.min(from.row, to.row);
  const bottom = Math.max(from.row, to.row);
  return { top, bottom, left: Math.min(from.column, to.column), right: Math.max(from.column, to.column) };
});

/** Ends any typing. A wrong value holds the cursor until it is mended or cancelled. */
export function select(position: Position, { extend = false } = {}) {
  if (draft.value?.error) return;
  endDraft();
  setHasSelection(true);
  wanted.value = { anchor: extend ? wanted.value.anchor : within(position), cursor: within(position) };
}

const tab = computed(() => table.value.tab);

effect(() => {
  openings.value;
  tab.value;
  setHasSelection(false);
  wanted.value = { anchor: FIRST_TIME, cursor: FIRST_TIME };
});

interface Span {
  first: number;
  count: number;
}

function span(from: number, to: number, total: number): Span | undefined {
  const first = Math.max(from, 0);
  const last = Math.min(to, total - 1);
  return hasSelection.value && first <= last ? { first, count: last - first + 1 } : undefined;
}

export const selectedTasks = computed(() =>
  span(block.value.top - 1, block.value.bottom - 1, table.value.shape.tasks),
);

export const selectedMachines = computed(() => {
  const { firstMachine, machines } = table.value.shape;
  return span(block.value.left - firstMachine, block.value.right - firstMachine, machines);
});

/** The two places to swap, if there is one selected and room for it to move. */
function swap(selected: Span | undefined, by: number, total: number) {
  if (selected?.count !== 1) return undefined;
  const second = selected.first + by;
  return second >= 0 && second < total ? { first: selected.first, second } : undefined;
}

export const taskSwap = (by: number) => swap(selectedTasks.value, by, table.value.shape.tasks);
export const machineSwap = (by: number) => swap(selectedMachines.value, by, table.value.shape.machines);

export function moveTask(by: number) {
  const places = taskSwap(by);
  if (places && edit({ type: "swapTasks", ...places })) select({ ...cursor.value, row: places.second + 1 });
}

export function moveMachine(by: number) {
  const places = machineSwap(by);
  if (places && edit({ type: "swapMachines", ...places })) {
    select({ ...cursor.value, column: places.second + table.value.shape.firstMachine });
  }
}

export function removeTasks() {
  const { top, left } = block.value;
  if (selectedTasks.value && edit({ type: "removeTasks", ...selectedTasks.value })) {
    select({ row: Math.min(top, table.value.shape.tasks), column: left });
  }
}

export function removeMachines() {
  const { top, left } = block.value;
  if (selectedMachines.value && edit({ type: "removeMachines", ...selectedMachines.value })) {
    select({ row: top, column: left });
  }
}

export function addTask() {
  if (edit({ type: "addTask" })) select({ row: table.value.shape.tasks, column: 1 });
}

export function addMachine() {
  if (edit({ type: "addMachine" })) select({ row: 1, column: Infinity });
}

export function clearBlock() {
  edit({ type: "clear", block: block.value });
}
