/** Predict the next move. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Question } from "../../app/core";
import { snapshot } from "../../app/cursor";
import type { Part } from "../../app/parts";
import {
  answer,
  attempt,
  goOn,
  isAnswered,
  judgement,
  question,
  quiz,
  restart,
  saveAttempt,
  score,
  skipRanks,
  stops,
  takeHint,
} from "../../app/quiz";
import { AnswerForm } from "../../widgets/AnswerForm";
import { CandidateTable } from "../../widgets/CandidateTable";
import { Pictures } from "../../widgets/Pictures";
import { Words } from "../../widgets/Words";

/** A table with more columns than this needs the whole width of the question's card. */
const MOST_COLUMNS_BESIDE = 4;

export function Predict({ parts }: { parts?: Part[] }) {
  const { at, answers } = attempt.value;
  const card = useRef<HTMLElement>(null);
  // The control that had the focus has just gone, so the keyboard goes on from what took its place.
  useLayoutEffect(() => {
    if (answers.length > 0 && document.activeElement === document.body)
      card.current?.querySelector<HTMLElement>("[data-first]")?.focus({ preventScroll: true });
  }, [at, answers.length]);
  return (
    <>
      <section class="card schedule">
        <div class="card-head">
          <h2>{question.value ? `Question ${at + 1} of ${stops.value.length}` : "Predict the move"}</h2>
          <output aria-label="Score">{answers.length > 0 && score.value}</output>
        </div>
        <Pictures parts={parts} />
      </section>
      <section ref={card} class="card why question" aria-label="Question">
        <div aria-live="polite">
          {typeof quiz.value === "string" ? <p class="sentence">{quiz.value}</p> : <Said />}
        </div>
        {typeof quiz.value === "string" ? null : !question.value ? (
          <div class="buttons answer-buttons">
            <button type="button" class="primary" data-first onClick={saveAttempt}>
              Save the attempt
            </button>
            <button type="button" data-once onClick={restart}>
              Try again
            </button>
          </div>
        ) : isAnswered.value ? (
          <Marked key="marked" />
        ) : (
          <Asking key={`${at} ${JSON.stringify(question.value.fields)}`} question={question.value} />
        )}
      </section>
    </>
  );
}

function Said() {
  const verdict = judgement.value;
  const explanation = snapshot.value?.explanation;
  if (!question.value)
    return (
      <p class="sentence">
        Done: <strong>{score.value}</strong>.
      </p>
    );
  if (!verdict && isAnswered.value)
    return (
      <p class="sentence">
        <span class="badge">Answer</span> <Words sentence={explanation?.sentence ?? []} />
      </p>
    );
  if (!verdict)
    return (
      <p class="sentence">
        <Words sentence={question.value.prompt} />
      </p>
    );
  return (
    <>
      <p class="sentence">
        <span class="badge" data-right={verdict.isRight}>
          {verdict.isRight ? "Right" : "Not quite"}
        </span>{" "}
        <Words sentence={verdict.words} />
      </p>
      <p class="remark">
        <Words sentence={explanation?.sentence ?? []} />
      </p>
    </>
  );
}

function Marked() {
  const table = snapshot.value?.explanation?.table;
  return (
    <>
      <div class="buttons answer-buttons onward">
        <button type="button" onClick={saveAttempt}>
          Save the attempt
        </button>
        <button type="button" class="primary" data-first data-once onClick={goOn}>
          {attempt.value.at + 1 < stops.value.length ? "Next question" : "Finish"}
        </button>
      </div>
      {table && (
        <div class="candidates">
          <CandidateTable table={table} />
        </div>
      )}
    </>
  );
}

function Asking({ question: { fields, hints, givens } }: { question: Question }) {
  const taken = attempt.value.hints[attempt.value.at] ?? 0;
  return (
    <>
      <AnswerForm fields={fields} label="Check" onAnswer={answer}>
        <button
          type="button"
          aria-disabled={taken === hints.length}
          onClick={() => taken < hints.length && takeHint()}
        >
          Hint
        </button>
        {stops.value[attempt.value.at]?.ranks && (
          <button type="button" data-once onClick={skipRanks}>
            Skip the ranks
          </button>
        )}
      </AnswerForm>
      <div aria-live="polite">
        {hints.slice(0, taken).map((hint) => (
          <p class="remark">
            <span class="badge">Hint</span> {hint}
          </p>
        ))}
      </div>
      {givens && (
        <div
          class="candidates given"
          data-many={givens.rows.length > 6 && givens.columns.length === 1}
          data-narrow={givens.columns.length <= MOST_COLUMNS_BESIDE}
        >
          <CandidateTable table={givens} />
        </div>
      )}
    </>
  );
}
