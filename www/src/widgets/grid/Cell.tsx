import { useLayoutEffect, useRef } from "preact/hooks";
import type { SheetCell } from "../../app/core";
import { type Draft, draft, endDraft, type } from "../../app/problem";
import { colourOf, isClassed, Swatch } from "../TaskName";
import { wraps } from "./geometry";
import { wasOpened } from "./gridKeys";

export const cellId = (row: number, column: number) => `cell-${row}-${column}`;

interface Props {
  cell: SheetCell;
  row: number;
  column: number;
  selected: boolean;
  isCursor: boolean;
  typing: Draft | undefined;
}

export function Cell({ cell, row, column, selected, isCursor, typing }: Props) {
  const Tag = row === 0 || column === 0 ? "th" : "td";
  return (
    <Tag
      id={cellId(row, column)}
      scope={Tag === "td" ? undefined : row === 0 ? "col" : "row"}
      aria-colindex={column + 1}
      aria-selected={selected}
      data-row={row}
      data-column={column}
      data-role={cell.role}
      data-wraps={(row === 0 && cell.role === "fixed" && wraps(cell.text)) || undefined}
      data-cursor={isCursor || undefined}
      title={cell.role === "never" ? "Cannot run here" : cell.text.length > 7 ? cell.text : undefined}
    >
      <Swatch colour={(cell.colour && isClassed.value && colourOf(row - 1)) || cell.colour} />
      {cell.text}
      {typing && <Input typing={typing} isName={cell.role === "name"} />}
    </Tag>
  );
}

function Input({ typing: { row, column, text, error }, isName }: { typing: Draft; isName: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus({ preventScroll: true });
    if (wasOpened) input.current?.select();
  }, []);
  const leave = () => {
    const now = draft.value;
    if (now?.row === row && now.column === column && !now.error && document.hasFocus()) endDraft();
  };
  return (
    <input
      ref={input}
      type="text"
      inputMode={isName ? "text" : "decimal"}
      aria-label="Cell"
      aria-invalid={error !== undefined}
      aria-describedby="sheet-message"
      autocomplete="off"
      spellcheck={false}
      value={text}
      onInput={(event) => type(row, column, event.currentTarget.value)}
      onBlur={leave}
    />
  );
}
