/** Homework in place of the workspace, which would show the answers. */

import { useState } from "preact/hooks";
import type { ClassResult, Marks } from "../../app/core";
import { download } from "../../app/download";
import { countInstead, markFiles, marks, type Opened, removeHandIns, unmarked } from "../../app/homework";
import { FileButton } from "../../widgets/FileButton";
import { SortedTable } from "../../widgets/SortedTable";
import { TextField } from "../../widgets/TextField";
import { Doing, LIMIT } from "./Doing";

export function HomeworkScreen({ opened }: { opened: Opened }) {
  const isMarking = opened.role === "marking";
  return (
    <>
      <header class="top">
        <h1>
          {/* biome-ignore lint/a11y/useValidAnchor: the door's address is the one with no fragment */}
          <a href="#">Schedlab</a>
        </h1>
        <h2 class="homework-title">
          {isMarking && "Marking "}
          {opened.about.title}
        </h2>
      </header>
      <main class="homework">
        {isMarking ? <Marking opened={opened} /> : <Doing key={opened.own.fingerprint()} opened={opened} />}
      </main>
    </>
  );
}

function Marking({ opened: { own, about } }: { opened: Opened }) {
  const [codes, setCodes] = useState("");
  const markCodes = () => {
    void markFiles([new File([codes], "Pasted")]);
    setCodes("");
  };
  const counted = marks.value?.students.filter(({ state }) => state === "marked").length;
  return (
    <>
      <section class="card">
        <p>Drop all the hand-ins on this page. Marks are worked out again from the answers. {LIMIT}</p>
        <TextField label="Or paste codes here" rows={2} value={codes} onInput={setCodes} />
        <div class="buttons">
          <FileButton multiple onFiles={markFiles}>
            Open hand-ins
          </FileButton>
          <button type="button" disabled={!codes.trim()} onClick={markCodes}>
            Mark the codes
          </button>
          {marks.value && (
            <button
              type="button"
              class="primary"
              onClick={() => download(own.csv(), `${about.title} marks`, "csv")}
            >
              Save the marks
            </button>
          )}
          {marks.value && (
            <button
              type="button"
              class="quiet"
              onClick={() =>
                confirm("Remove these hand-ins and their marks from this browser?") && removeHandIns()
              }
            >
              Remove all hand-ins
            </button>
          )}
          <output aria-label="Marked">
            {unmarked.value > 0
              ? `${unmarked.value} to go…`
              : marks.value && `${counted} of ${marks.value.students.length} counted`}
          </output>
        </div>
      </section>
      {marks.value && <Results marks={marks.value} />}
    </>
  );
}

function Results({ marks: { students, exercises } }: { marks: Marks }) {
  const others = students.filter(({ state }) => state !== "marked");
  const rows = students.flatMap(({ student, percent, marks }) => {
    const cells = marks.map(([right, all]): [string, number] => [`${right} of ${all}`, right]);
    return percent === null
      ? []
      : [{ name: student, cells: [[`${percent}%`, percent] as [string, number], ...cells] }];
  });
  return (
    <>
      {others.length > 0 && (
        <section class="card">
          <h2>Not counted</h2>
          <ul aria-label="Not counted">
            {others.map(({ source, student, state, note }) => (
              <li key={source}>
                <span class="badge">{state}</span> <strong>{source}</strong>
                {student && `, from ${student}`}: {note}{" "}
                {state === "repeated" && (
                  <button type="button" class="link" data-once onClick={() => countInstead(source)}>
                    Count this one instead
                  </button>
                )}
              </li>
            ))}
          </ul>
        </section>
      )}
      {rows.length > 0 && (
        <div class="homework-sides">
          <section class="card">
            <h2>Where the class went wrong</h2>
            {exercises.map((result, at) => (
              <Slips result={result} number={at + 1} />
            ))}
          </section>
          <section class="card">
            <SortedTable
              label="Marks"
              corner="Student"
              headings={[["Mark"], ...exercises.map((_, at): [string] => [`Exercise ${at + 1}`])]}
              rows={rows}
            />
            {students.map(
              ({ student, state, note }) =>
                state === "marked" &&
                note && (
                  <p class="remark">
                    <strong>{student}</strong> {note}
                  </p>
                ),
            )}
          </section>
        </div>
      )}
    </>
  );
}

function Slips({ result: { algorithm, questions }, number }: { result: ClassResult; number: number }) {
  return (
    <table class="numbers slips" aria-label={`Exercise ${number}`}>
      <thead>
        <tr>
          {[`${number}. ${algorithm}`, "Wrong", "Unanswered", "Right"].map((text) => (
            <th scope="col">{text}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {questions.map(({ name, right, wrong, unanswered }) => (
          <tr style={{ "--share": `${(100 * wrong) / (right + wrong + unanswered)}%` }}>
            <th scope="row">{name}</th>
            {[wrong, unanswered, right].map((count) => (
              <td>{count}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
