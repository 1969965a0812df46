/** The problem on screen. Rust holds it, with its undo history; this holds the signals. */
import { batch, signal } from "@preact/signals";
import {
  type Block,
  type Edit,
  load,
  menus,
  messageOf,
  type Outline,
  type Pasted,
  ProblemEditor,
  type Source,
} from "./core";

export const firstExample = { type: "example", id: menus.labs[0]?.examples[0]?.id ?? "" } satisfies Source;

/** Examples are small enough to need no worker. */
export function loadHere(source: Source) {
  const loaded = load(source, new Uint8Array());
  const result = { document: loaded.document, report: loaded.report };
  loaded.free();
  return result;
}

export let editor = new ProblemEditor(loadHere(firstExample).document ?? new Uint8Array(), firstExample);

/** A new object after every change to the problem. */
export const outline = signal(editor.outline());
/** The table on show. */
export const table = signal(editor.table());

/** Counts the problems opened, as against edits to one. */
export const openings = signal(0);

/** Counts undos, redos and returns to a lab. */
export const travels = signal(0);

/** What is being typed into a cell. While it is wrong, the problem keeps the value from before. */
export interface Draft {
  row: number;
  column: number;
  text: string;
  error?: string;
  /** Whether the draft has changed the problem, and so has an undo step to amend. */
  applied: boolean;
}

export const draft = signal<Draft | undefined>(undefined);

/** Why the last paste or other edit was refused. */
export const refusal = signal<string | undefined>(undefined);

/** What the last edit did beyond what was asked. */
export const remark = signal<string | undefined>(undefined);

function changed() {
  batch(() => {
    draft.value = undefined;
    refusal.value = undefined;
    remark.value = undefined;
    outline.value = editor.outline();
    table.value = editor.table();
  });
}

/** `first` leaves nothing to undo, and `visit` leaves the user's own problem in its place. */
export type Adoption = "first" | "open" | "visit";

export function adopt(document: Uint8Array, source: Source, as: Adoption = "open") {
  if (as !== "first") {
    editor[as](document, source);
  } else {
    const opened = new ProblemEditor(document, source);
    editor.free();
    editor = opened;
  }
  batch(() => {
    openings.value++;
    changed();
  });
}

/** Shows a lab's own problem. Returns false if it has none yet. */
export function lookAt(kind: string): boolean {
  if (!editor.lookAt(kind)) return false;
  batch(() => {
    openings.value++;
    travels.value++;
    changed();
  });
  return true;
}

/** Returns whether the edit was accepted. */
export function edit(change: Edit): boolean {
  if (draft.value?.error) return false;
  try {
    if (editor.edit(change, false)) changed();
    return true;
  } catch (error) {
    refusal.value = messageOf(error);
    return false;
  }
}

/** Returns what the text was taken for, unless it was refused. */
export function paste(block: Block | undefined, text: string): Pasted | undefined {
  if (draft.value?.error) return undefined;
  try {
    const pasted = editor.paste(block, text);
    if (editor.outline().version !== outline.value.version) changed();
    return pasted;
  } catch (error) {
    refusal.value = messageOf(error);
    return undefined;
  }
}

/** For a change of parameters that could not be typed back, such as a fresh seed. */
export function asUndoStep(change: () => void) {
  batch(() => {
    editor.mark();
    changed();
    change();
  });
}

export function showTab(tab: number) {
  if (draft.value?.error) return;
  editor.showTab(tab);
  batch(() => {
    draft.value = undefined;
    refusal.value = undefined;
    table.value = editor.table();
  });
}

/** The setting that made the present version, while its field is still in use. */
let adjusting: { name: string; version: Outline } | undefined;

/** Throws if the value is wrong. One drag, or the typing of one number, makes one undo step. */
export function adjust(name: string, value: string) {
  const amends = adjusting?.name === name && adjusting.version === outline.value;
  const isApplied = editor.edit({ type: "set", name, value }, amends);
  if (amends || isApplied) changed();
  adjusting = isApplied ? { name, version: outline.value } : undefined;
}

export function settle() {
  adjusting = undefined;
}

/** Every keystroke is applied at once, and all those in one cell make one undo step. */
export function type(row: number, column: number, text: string) {
  const applied = draft.value?.applied ?? false;
  const block = { top: row, bottom: row, left: column, right: column };
  batch(() => {
    try {
      const nowApplied = editor.edit({ type: "fill", block, text }, applied);
      if (applied || nowApplied) changed();
      draft.value = { row, column, text, applied: nowApplied };
    } catch (error) {
      // The 7 of "7x" was never meant, and must not be what a reload finds.
      abandonDraft();
      draft.value = { row, column, text, applied: false, error: messageOf(error) };
    }
  });
}

export function abandonDraft() {
  if (draft.value?.applied) {
    editor.retract();
    changed();
  }
  draft.value = undefined;
}

export function undo() {
  if (draft.value) return abandonDraft();
  if (!outline.value.canUndo) return;
  editor.undo();
  travels.value++;
  changed();
}

export function redo() {
  if (!outline.value.canRedo) return;
  editor.redo();
  travels.value++;
  changed();
}
