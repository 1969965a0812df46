/** The problem on screen. Rust holds it, with its undo history; this holds the signals. */

import { batch } from "@preact/signals";
import {
  type Block,
  type Dial,
  type Edit,
  load,
  menus,
  messageOf,
  type Outline,
  type Pasted,
  ProblemEditor,
  type Source,
} from "./core";
import { ownSignal } from "./ownSignal";

export const firstExample = { type: "example", id: menus.labs[0]?.examples[0]?.id ?? "" } satisfies Source;

/** Examples are small enough to need no worker. */
export function loadHere(source: Source) {
  const loaded = load(source, new Uint8Array());
  const result = { document: loaded.document, report: loaded.report };
  loaded.free();
  return result;
}

export const editor = new ProblemEditor(loadHere(firstExample).document ?? new Uint8Array(), firstExample);

/** A new object after every change to the problem. */
const [outline, setOutline] = ownSignal(editor.outline());
/** The table on show. */
const [table, setTable] = ownSignal(editor.table());

/** Counts the problems opened, as against edits to one. */
const [openings, setOpenings] = ownSignal(0);

/** Counts undos, redos and returns to an open problem. */
const [historyMoves, setHistoryMoves] = ownSignal(0);

/** What is being typed into a cell. While it is wrong, the problem keeps the value from before. */
export interface Draft {
  row: number;
  column: number;
  text: string;
  error?: string;
  /** Whether the draft has changed the problem, and so has an undo step to amend. */
  applied: boolean;
}

const [draft, setDraft] = ownSignal<Draft | undefined>(undefined);

/** Why the last paste or other edit was refused. */
const [refusal, setRefusal] = ownSignal<string | undefined>(undefined);

/** What the last edit did beyond what was asked. */
const [remark, setRemark] = ownSignal<string | undefined>(undefined);

export { draft, historyMoves, openings, outline, refusal, remark, table };

function changed() {
  batch(() => {
    setDraft(undefined);
    setRefusal(undefined);
    setRemark(undefined);
    setOutline(editor.outline());
    setTable(editor.table());
  });
}

/** After the editor has turned to another problem. */
export function noteArrival(isReturn: boolean) {
  batch(() => {
    setOpenings(openings.peek() + 1);
    if (isReturn) setHistoryMoves(historyMoves.peek() + 1);
    changed();
  });
}

/** Returns whether the edit was accepted. */
export const edit = (change: Edit) => revise(() => editor.edit(change, false));

/** Changes a number that was dragged on the chart. */
export const turn = (dial: Dial, value: number) => revise(() => editor.turn(dial, String(value)));

function revise(change: () => boolean): boolean {
  if (draft.value?.error) return false;
  try {
    if (change()) changed();
    return true;
  } catch (error) {
    setRefusal(messageOf(error));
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
    setRefusal(messageOf(error));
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
    setDraft(undefined);
    setRefusal(undefined);
    setTable(editor.table());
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
      setDraft({ row, column, text, applied: nowApplied });
    } catch (error) {
      // The 7 of "7x" was never meant, and must not be what a reload finds.
      abandonDraft();
      setDraft({ row, column, text, applied: false, error: messageOf(error) });
    }
  });
}

/** Opens a cell for typing, with its text as it stands. */
export function beginDraft(row: number, column: number, text: string) {
  setDraft({ row, column, text, applied: false });
}

/** What was typed stays in the problem. */
export const endDraft = () => setDraft(undefined);

/** Says why an edit was refused, or without a reason takes that away. */
export const showRefusal = (reason?: string) => setRefusal(reason);

/** It stands until the next edit. */
export const showRemark = (text: string) => setRemark(text);

export function abandonDraft() {
  if (draft.value?.applied) {
    editor.retract();
    changed();
  }
  setDraft(undefined);
}

export function undoEdit() {
  if (draft.value) return abandonDraft();
  if (!outline.value.canUndo) return;
  editor.undo();
  setHistoryMoves(historyMoves.peek() + 1);
  changed();
}

export function redoEdit() {
  if (!outline.value.canRedo) return;
  editor.redo();
  setHistoryMoves(historyMoves.peek() + 1);
  changed();
}
