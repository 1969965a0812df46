/** Says how a file was read, or why it was not, and lets the user correct any guess. */

import { X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { type DecimalMark, menus, type Options } from "../app/core";
import { type Attempt, attempt, open } from "../app/opening";
import { outline } from "../app/problem";
import { IconButton } from "./IconButton";
import { Menu } from "./Menu";

const MARKS: [DecimalMark | "", string][] = [
  ["", "choose…"],
  ["point", "point: 1,234.5"],
  ["comma", "comma: 1.234,5"],
];

export function Reading({ shown }: { shown: Attempt }) {
  const { error, notices } = shown.report;
  const name = shown.source?.type === "file" ? shown.source.name : undefined;
  const isRereading =
    shown.source?.type === "file" && Object.keys(shown.source.options).some((key) => key !== "lab");
  const box = useRef<HTMLDivElement>(null);
  // On a phone, this lies far below the button that opens a file.
  useEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
  }, [shown]);
  const dismiss = () => {
    attempt.value = undefined;
  };
  return (
    <div ref={box} class="reading" data-failed={error !== null}>
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
      {error === null ? (
        <div role="status">
          {notices.map((notice) => (
            <p key={notice}>{notice}</p>
          ))}
        </div>
      ) : (
        <p role="alert">
          {name && (
            <strong>
              {name} {isRereading ? "cannot be read that way" : "was not opened"}.{" "}
            </strong>
          )}
          {error}
        </p>
      )}
      {/* Reading the file again would throw the edits away. */}
      <fieldset disabled={error === null && outline.value.source === null}>
        <Guesses shown={shown} />
      </fieldset>
    </div>
  );
}

function Guesses({ shown: { source, file, report } }: { shown: Attempt }) {
  if (source?.type !== "file" || report.understood.format === "json") return null;
  const { format, machines, transpose, header, labels, decimal, sheet } = report.understood;
  const reread = (options: Options) => void open({ ...source, options }, file);
  const change = (changed: Options) => reread({ ...source.options, ...changed });
  const tick = (label: string, name: "transpose" | "header" | "labels", value?: boolean | null) =>
    typeof value === "boolean" && (
      <label class="tick">
        <input type="checkbox" checked={value} onChange={() => change({ [name]: !value })} /> {label}
      </label>
    );
  const setMachines = (input: HTMLInputElement) => {
    if (input.reportValidity()) change({ format, machines: input.valueAsNumber });
  };
  return (
    <>
      {report.sheets.length > 1 && (
        <Menu
          label="Sheet"
          value={sheet}
          options={report.sheets.map((name) => [name, name])}
          onPick={(sheet) => reread({ sheet })}
        />
      )}
      {format && (
        <Menu
          label="Read as"
          value={format}
          options={menus.formats.map(({ id, name }) => [id, name])}
          onPick={(format) => reread({ format, sheet, decimal })}
        />
      )}
      {typeof machines === "number" && (
        <label class="field">
          <span>{menus.formats.find(({ id }) => id === format)?.counts}</span>
          <input
            type="number"
            required
            min={1}
            max={2 ** 21}
            value={machines}
            onChange={(event) => setMachines(event.currentTarget)}
          />
        </label>
      )}
      {(decimal || report.flag === "--decimal") && (
        <Menu
          label="Decimal mark"
          value={decimal ?? ""}
          options={MARKS.slice(decimal ? 1 : 0)}
          onPick={(mark) => change({ decimal: mark || null })}
        />
      )}
      {tick(
        format === "table" ? "Each row is a machine" : "Listed machine by machine",
        "transpose",
        transpose,
      )}
      {tick("The first row holds names", "header", header)}
      {tick("The first column holds names", "labels", labels)}
    </>
  );
}
