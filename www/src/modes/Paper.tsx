/** Sheets as they will be printed. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Candidates, Printout, StepPanel } from "../app/core";
import { svgAddress } from "../app/download";
import { closePaper, paper } from "../app/paper";
import { Tabs } from "../widgets/Tabs";
import { Words } from "../widgets/Words";

export function Paper() {
  const parts = paper.value ?? [];
  const [at, setAt] = useState(0);
  const part = parts[at];
  const printButton = useRef<HTMLButtonElement>(null);
  useEffect(() => printButton.current?.focus(), []);
  return (
    <>
      <header class="top paper-bar">
        <h1>Schedlab</h1>
        {parts.length > 1 && (
          <Tabs label="Part" names={parts.map(({ name }) => name)} chosen={at} onChoose={setAt} />
        )}
        <div class="actions">
          <button type="button" onClick={closePaper}>
            Back
          </button>
          <button ref={printButton} type="button" class="primary" onClick={() => print()}>
            Print the {part?.name.toLowerCase()}
          </button>
        </div>
      </header>
      <main class="paper">
        {part && "lines" in part && <ShortKey lines={part.lines} />}
        {part &&
          "sheets" in part &&
          part.sheets.map((sheet) => <PrintedSheet key={sheet.title} sheet={sheet} />)}
      </main>
    </>
  );
}

function ShortKey({ lines }: { lines: [string, string][] }) {
  return (
    <article>
      <h2>Answer key</h2>
      {lines.map(([name, line]) => (
        <p class="key-line">
          <strong>{name}.</strong> {line}
        </p>
      ))}
    </article>
  );
}

const Drawn = ({ svg }: { svg: string }) => (
  <img alt="The problem or its schedule, drawn" src={svgAddress(svg)} />
);

function PrintedSheet({
  sheet: { title, words, code, tables, pictures, panels, blanks },
}: {
  sheet: Printout;
}) {
  const blank = (step: number) => [String(step + 1), "", "", "", "", ""];
  return (
    <article>
      {blanks && <p class="name">Name</p>}
      <h2>{title}</h2>
      <p>{words}</p> {code && <pre>{code}</pre>}
      <div class="givens">
        {tables.map(([caption, rows]) => (
          <Grid caption={caption} rows={rows} />
        ))}
        {pictures.map((svg) => (
          <Drawn svg={svg} />
        ))}
      </div>
      {blanks && blanks[1] > 0 && (
        <div class="blanks">
          <Grid
            caption="Your steps"
            rows={[blanks[0], ...Array.from({ length: blanks[1] }, (_, step) => blank(step))]}
          />
        </div>
      )}
      <div class="panels" data-drawn={panels.some(({ picture }) => picture)}>
        {panels.map((panel) => (
          <PrintedPanel panel={panel} />
        ))}
      </div>
    </article>
  );
}

/** Of A4 within its margins, and of a digit and a cell's padding at full size, in millimetres. */
const PAGE = 182;
const DIGIT = 2.25;
const PADDING = 3.6;
/** The steps' tables are set smaller. */
const SMALL = 0.75;

function columnWidths(rows: string[][], scale: number): number[] {
  const longestWord = (text = "") => Math.max(...text.split(" ").map((word) => word.length));
  return (rows[0] ?? []).map(
    (heading, at) =>
      PADDING +
      scale * DIGIT * Math.max(longestWord(heading), ...rows.slice(1).map((row) => row[at]?.length ?? 0)),
  );
}

/** A table that is wider than the page is printed in parts, each with the first column. */
function Grid({ caption, rows, scale = 1 }: { caption: string; rows: string[][]; scale?: number }) {
  const [first = 0, ...widths] = columnWidths(rows, scale);
  const starts = [1];
  let used = first;
  for (const [at, width] of widths.entries()) {
    if (at > 0 && used + width > PAGE) [used, starts[starts.length]] = [first, at + 1];
    used += width;
  }
  return starts.map((start, part) => (
    <Part
      caption={part === 0 ? caption : `${caption}, continued`}
      rows={rows.map((row) => [row[0] ?? "", ...row.slice(start, starts[part + 1])])}
    />
  ));
}

const isWide = ({ explanation }: Pick<StepPanel, "explanation">) =>
  columnWidths(worked(explanation.table), SMALL).reduce((sum, width) => sum + width, 0) > PAGE / 2;

function Part({ caption, rows: [header = [], ...rows] }: { caption: string; rows: string[][] }) {
  return (
    <table>
      <caption>{caption}</caption>
      <thead>
        <tr>{header.map((text) => (text ? <th scope="col">{text}</th> : <td />))}</tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr>
            <th scope="row">{name}</th>
            {cells.map((text) => (
              <td>{text}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function worked({ corner, columns, rows }: Candidates): string[][] {
  const marks: Partial<Record<string, string>> = { winner: "✓ ", tie: "tie " };
  const hasRoom = columns.length <= 4;
  const body = rows.map(({ heading, cells }) => [
    heading.text,
    ...cells.map(
      ({ value, working, mark }) =>
        `${marks[mark] ?? ""}${working && hasRoom ? `${working} = ` : ""}${value}`,
    ),
  ]);
  return [[corner, ...columns.map(({ text }) => text)], ...body];
}

function PrintedPanel({ panel: { name, explanation, picture } }: { panel: StepPanel }) {
  return (
    <section data-wide={isWide({ explanation })}>
      {" "}
      <p>
        {" "}
        <strong>{name}.</strong> <Words sentence={explanation.sentence} />
        {[...explanation.ties, ...explanation.remarks].map((each) => (
          <>
            {" "}
            <Words sentence={each} />
          </>
        ))}
      </p>
      <Grid caption={explanation.table.caption} rows={worked(explanation.table)} scale={SMALL} />
      {picture && <Drawn svg={picture} />}
    </section>
  );
}
