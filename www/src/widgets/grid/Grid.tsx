/** The problem as a spreadsheet. */
import { useComputed, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Block } from "../../app/core";
import { pointedTask, pointsAt } from "../../app/pointer";
import { draft, editor, table } from "../../app/problem";
import { useSize } from "../useSize";
import { Cell, cellId } from "./Cell";
import { columnWidths, inView, ROW_PX, reveal } from "./geometry";
import { copy, keyOnCell, keyWhileTyping, openCell, paste, pasteAnywhere } from "./gridKeys";
import { block, cursor, hasSelection, type Position, select, setHasSelection } from "./selection";

const SAMPLE: Block = { top: 0, bottom: 30, left: 0, right: 16 };

export function focusGrid() {
  const grid = document.getElementById("sheet");
  (grid?.querySelector("input") ?? grid)?.focus({ preventScroll: true });
}

function positionOf({ target }: Event): Position | undefined {
  const cell =
    target instanceof HTMLInputElement ? null : (target as Element).closest<HTMLElement>("[data-row]");
  return cell ? { row: Number(cell.dataset.row), column: Number(cell.dataset.column) } : undefined;
}

/** Clipboard events go to the document when the focus is not in a text field. */
function useClipboard() {
  useEffect(() => {
    const listening = new AbortController();
    const isIn = (selector: string) => Boolean(document.activeElement?.closest(selector));
    const onCopy = (event: ClipboardEvent) => isIn("#sheet") && copy(event);
    const onPaste = (event: ClipboardEvent) => {
      if (isIn("#sheet")) paste(event);
      else if (!isIn("dialog, [contenteditable], input[type=text], input[type=number]")) pasteAnywhere(event);
    };
    document.addEventListener("copy", onCopy, { signal: listening.signal });
    document.addEventListener("paste", onPaste, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}

function usePointer() {
  const wasCursor = useRef(false);
  return {
    onMouseDown(event: MouseEvent) {
      const at = positionOf(event);
      if (!at) return;
      event.preventDefault();
      const isSame = at.row === cursor.value.row && at.column === cursor.value.column;
      wasCursor.current = isSame && document.activeElement?.id === "sheet";
      if (!draft.value?.error) document.getElementById("sheet")?.focus({ preventScroll: true });
      select(at, { extend: event.shiftKey });
      if (draft.value) focusGrid();
    },
    onMouseOver(event: MouseEvent) {
      const at = positionOf(event);
      const isDragging = event.buttons === 1 && document.activeElement?.id === "sheet";
      if (at && isDragging) select(at, { extend: true });
    },
    // A second click, or tap, opens the cell.
    onClick(event: MouseEvent) {
      if (wasCursor.current && positionOf(event) && !event.shiftKey) openCell();
    },
  };
}

export function Grid() {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const scroll = useSignal({ left: 0, top: 0 });
  const widths = useComputed(() =>
    columnWidths(editor.cells(SAMPLE), table.value.shape, size.value.width),
  ).value;
  const { shape, about } = table.value;
  const shown = inView(shape, widths, size.value, scroll.value);
  const at = cursor.value;
  const isTyping = draft.value !== undefined;

  const followScroll = ({ scrollLeft: left, scrollTop: top }: HTMLElement) => {
    if (left !== scroll.value.left || top !== scroll.value.top) scroll.value = { left, top };
  };
  // Only a move or the start of typing may scroll
  useLayoutEffect(() => {
    if (!box.current) return;
    reveal(box.current, at, shape, widths);
    followScroll(box.current);
  }, [at.row, at.column, isTyping]);
  useClipboard();

  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const pageRows =
      shape.rows * ROW_PX > size.value.height + 1 ? Math.floor(size.value.height / ROW_PX) - 3 : 0;
    const wasTyping = draft.value !== undefined;
    if (wasTyping ? keyWhileTyping(event) : keyOnCell(event, pageRows)) {
      event.preventDefault();
      // Before the text field goes, or the focus would go with it.
      if (wasTyping && !draft.value) event.currentTarget.focus({ preventScroll: true });
    } else if (event.key === "Escape") {
      document.getElementById("after-sheet")?.focus();
    }
  };

  const before = shown.left - 1;
  const after = shape.columns - 1 - shown.right;
  const rows = (top: number, bottom: number) => <Rows area={{ ...shown, top, bottom }} />;
  const unseenRows = {
    paddingTop: `${(shown.top - 1) * ROW_PX}px`,
    paddingBottom: `${(shape.tasks - shown.bottom) * ROW_PX}px`,
  };
  return (
    <div
      ref={box}
      class="sheet-box"
      style={{ "--row": `${ROW_PX}px`, "--rows": shape.rows }}
      data-more={scroll.value.left + size.value.width + 1 < widths.name + (shape.columns - 1) * widths.cell}
      onScroll={(event) => followScroll(event.currentTarget)}
    >
      <table
        id="sheet"
        class="sheet"
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: an editable table is a grid
        role="grid"
        tabIndex={0}
        aria-label={about.label}
        aria-multiselectable="true"
        aria-rowcount={shape.rows}
        aria-colcount={shape.columns}
        aria-activedescendant={cellId(at.row, at.column)}
        style={{
          "--name": `${widths.name}px`,
          "--cell": `${widths.cell}px`,
          "--before": before,
          "--after": after,
        }}
        onFocus={() => {
          setHasSelection(true);
        }}
        onKeyDown={onKeyDown}
        {...usePointer()}
      >
        <thead>{rows(0, 0)}</thead>
        <tbody style={unseenRows}>{rows(shown.top, shown.bottom)}</tbody>
        <tfoot>{rows(shape.tasks + 1, shape.rows - 1)}</tfoot>
      </table>
    </div>
  );
}

function Rows({ area }: { area: Block }) {
  const selected = hasSelection.value && block.value;
  const at = cursor.value;
  const typing = draft.value;
  const names = editor.cells({ ...area, left: 0, right: 0 });
  return editor.cells(area).map((cells, down) => {
    const row = area.top + down;
    // Only rows with a colour stand for what the pictures show.
    const task = names[down]?.[0]?.colour ? row - 1 : undefined;
    const isInBlock = selected && row >= selected.top && row <= selected.bottom;
    return (
      <tr
        key={row}
        aria-rowindex={row + 1}
        data-pointed={task !== undefined && task === pointedTask.value}
        {...pointsAt(task)}
      >
        {[...(names[down] ?? []), ...cells].map((cell, across) => {
          const column = across === 0 ? 0 : area.left + across - 1;
          return (
            <Cell
              key={column}
              cell={cell}
              row={row}
              column={column}
              selected={isInBlock && column >= selected.left && column <= selected.right}
              isCursor={hasSelection.value && at.row === row && at.column === column}
              typing={typing?.row === row && typing.column === column ? typing : undefined}
            />
          );
        })}
      </tr>
    );
  });
}
