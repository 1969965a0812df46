/** A problem to read, and not to edit. */
import { useEffect, useRef } from "preact/hooks";
import type { Tables } from "../app/core";
import { pointedTask } from "../app/pointer";

export function StatedTables({ tables }: { tables: Tables }) {
  const box = useRef<HTMLDivElement>(null);
  // A row that is lit must be in sight. Only the table's own box moves.
  useEffect(() => {
    const outer = box.current;
    const row = box.current?.querySelector("[data-lit=true]");
    if (!outer || !row) return;
    outer.scrollTop += Math.max(0, row.getBoundingClientRect().bottom - outer.getBoundingClientRect().bottom);
  }, [pointedTask.value]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div ref={box} class="stated" tabIndex={0}>
      {tables.map(([caption, [header = [], ...rows]], part) => (
        <table key={caption} class="numbers">
          <caption>{caption}</caption>
          <thead>
            <tr>{header.map((text) => (text ? <th scope="col">{text}</th> : <td />))}</tr>
          </thead>
          <tbody>
            {rows.map(([name, ...cells], row) => (
              <tr data-lit={part === 0 && row === pointedTask.value}>
                <th scope="row">{name}</th>
                {cells.map((text) => (
                  <td>{text}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
