/** A student's homework. Nothing here says whether an answer is right. */

import { useMemo, useState } from "preact/hooks";
import { type Assigned, messageOf, studentId, writeHandIn } from "../../app/core";
import { download, svgAddress } from "../../app/download";
import type { Opened } from "../../app/homework";
import { pageOf } from "../../app/labPage";
import { kept, store } from "../../app/store";
import { Alert } from "../../widgets/Alert";
import { AnswerForm } from "../../widgets/AnswerForm";
import { CandidateTable } from "../../widgets/CandidateTable";
import { Form } from "../../widgets/Form";
import { copied } from "../../widgets/Share";
import { StatedTables } from "../../widgets/StatedTables";
import { Tabs } from "../../widgets/Tabs";
import { TextField } from "../../widgets/TextField";
import { Words } from "../../widgets/WhyCard";

export const LIMIT =
  "A static page cannot stop a student from solving their problem in another tab, or from marking their own hand-in.";

export function Doing({ opened }: { opened: Opened }) {
  const entered = store.inTab<string>(`student ${opened.own.fingerprint()}`);
  const student = entered.value;
  const become = (id?: string) => {
    entered.value = id;
  };
  return student ? (
    <Exercises key={student} opened={opened} student={student} onLeave={() => become()} />
  ) : (
    <Entrance onEnter={become} />
  );
}

function Entrance({ onEnter }: { onEnter(id: string): void }) {
  const [[typed, setTyped], [error, setError]] = [useState(""), useState("")];
  const enter = () => {
    try {
      onEnter(studentId(typed));
    } catch (cause) {
      setError(messageOf(cause));
    }
  };
  return (
    <section class="card entrance">
      <Form onSubmit={enter}>
        <p class="lead">
          Your problems follow from your id, so type it as your lecturer has it. The same id brings back your
          work in this browser.
        </p>
        <TextField label="Your student id" value={typed} onInput={setTyped} />
        {error && <Alert>{error}</Alert>}
        <button type="submit" class="primary">
          Begin
        </button>
      </Form>
    </section>
  );
}

function Exercises({
  opened: { own, about },
  student,
  onLeave,
}: {
  opened: Opened;
  student: string;
  onLeave(): void;
}) {
  const key = `homework answers ${own.fingerprint()} ${student}`;
  const given = useMemo(
    () =>
      kept<string[][][]>(
        key,
        about.exercises.map(() => []),
      ),
    [key],
  );
  const all = useMemo(() => given.value.map((answers, at) => own.work(student, at, answers)), [given.value]);
  const [at, setAt] = useState(
    Math.max(
      0,
      all.findIndex(({ question }) => question),
    ),
  );
  const [[said, setSaid], shown, answers] = [useState(""), all[at], given.value[at] ?? []];
  const drawing = useMemo(
    () => pageOf(about.exercises[at]?.kind)?.diagramIsGiven && own.drawing(student, at),
    [at],
  );
  const change = (changed: string[][]) => {
    own.work(student, at, changed);
    given.value = given.value.with(at, changed);
    setSaid("");
  };
  const [answered, total] = [given.value.flat().length, all.flatMap(({ names }) => names).length];
  const handIn = () => writeHandIn({ homework: own.fingerprint(), student, answers: given.value });
  return (
    <>
      <section class="card hand-in">
        {all.length > 1 && (
          <Tabs
            label="Exercise"
            names={all.map(({ algorithm, question }, at) => `${at + 1}. ${algorithm}${question ? "" : " ✓"}`)}
            chosen={at}
            onChoose={setAt}
          />
        )}
        <p>
          <strong>{student}</strong>:{" "}
          <output aria-label="Answered">
            {answered} of {total}
          </output>{" "}
          answered.{" "}
          <button type="button" class="link" onClick={onLeave}>
            Not you?
          </button>
        </p>
        <div class="buttons">
          <button
            type="button"
            class={answered === total ? "primary" : ""}
            onClick={() => download(handIn()[0] ?? "", `${about.title} ${student} hand in`, "json")}
          >
            Save the hand-in
          </button>
          <button type="button" onClick={async () => setSaid(await copied(handIn()[1] ?? "", "code"))}>
            Copy it as a code
          </button>
        </div>
        {said && (
          <p class="said" role="status">
            {said}
          </p>
        )}
      </section>
      {shown && (
        <div class="homework-sides">
          <section class="card" aria-label="The exercise">
            <p>{shown.words}</p>
            <ol class="pseudocode">
              {shown.rule.map((line) => (
                <li style={{ "--indent": line.search(/\S/) }}>{line}</li>
              ))}
            </ol>
            {drawing && <img alt="The problem, drawn" src={svgAddress(drawing)} />}
            <StatedTables tables={shown.tables} />
          </section>
          <Answers key={at} shown={shown} answers={answers} change={change} />
        </div>
      )}
    </>
  );
}

interface Props {
  shown: Assigned;
  answers: string[][];
  /** Throws if the last answer cannot be taken. */
  change(answers: string[][]): void;
}

function Answers({ shown: { names, question }, answers, change }: Props) {
  return (
    <section class="card question" aria-label="Question">
      <p class="sentence" aria-live="polite">
        {question ? (
          <Words sentence={question.prompt} />
        ) : (
          "This exercise is complete. Nothing is sent: hand in the file or the code yourself."
        )}
      </p>
      {question && (
        <AnswerForm
          key={answers.length}
          fields={question.fields}
          label="Enter"
          takesFocus={answers.length > 0}
          onAnswer={(given) => change([...answers, given])}
        />
      )}
      {question?.givens && (
        <div class="candidates">
          <CandidateTable table={question.givens} />
        </div>
      )}
      {answers.length > 0 && (
        <div class="own-answers">
          <div class="card-head">
            <h2>Your answers</h2>
            <button type="button" class="quiet" onClick={() => change(answers.slice(0, -1))}>
              Take back the last
            </button>
          </div>
          <ol aria-label="Your answers">
            {answers.map((given, at) => (
              <li key={names[at]}>
                <span>{names[at]}</span> {given.join(", ")}
              </li>
            ))}
          </ol>
        </div>
      )}
      <p class="remark">
        Any choice that ties is right. After a slip, later steps are judged from your own schedule.
      </p>
    </section>
  );
}
