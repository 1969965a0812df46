/** A paragraph's question, the form that answers it, and the reply. */

import { useMemo } from "preact/hooks";
import { type Check, fieldsOf, type Paragraph } from "../../app/core";
import { answer, isAnswered, type Outcome, outcome, showAnswer, showThen } from "../../app/lesson";
import { AnswerForm } from "../../widgets/AnswerForm";

const BADGES = { right: "Right", wrong: "Not yet", guessed: "Surprise", shown: "" };

export function LessonQuestion({ paragraph, onReveal }: { paragraph: Paragraph; onReveal?(): void }) {
  const { question, check, answer: closing } = paragraph;
  if (check) {
    return (
      <>
        <p class="asked">{question}</p>
        {!isAnswered.value && <Answering check={check} />}
        {outcome.value && <Said said={outcome.value} />}
        {isAnswered.value && closing && <p>{closing}</p>}
      </>
    );
  }
  if (!question) return closing ? <p>{closing}</p> : null;
  if (!closing && !paragraph.then) return <p class="asked">{question}</p>;
  const reveal = () => {
    showThen();
    onReveal?.();
  };
  return (
    <details onToggle={(event) => event.currentTarget.open && reveal()}>
      <summary>{question}</summary>
      {closing}
    </details>
  );
}

function Answering({ check }: { check: Check }) {
  const fields = useMemo(() => fieldsOf(check), [check]);
  return (
    <AnswerForm
      fields={fields}
      label={check.isGuess ? "See" : "Check"}
      onAnswer={(given) => answer(check, given)}
    >
      {!check.isGuess && (
        <button type="button" class="quiet" data-once onClick={() => showAnswer(check)}>
          Show me
        </button>
      )}
    </AnswerForm>
  );
}

function Said({ said: { kind, words, isOutdated } }: { said: Outcome }) {
  if (!words) return null;
  const badge = isOutdated ? "Before your change" : BADGES[kind];
  const isRight = !isOutdated && (kind === "right" || kind === "wrong") ? kind === "right" : undefined;
  return (
    <p class="outcome" data-right={isRight} data-outdated={isOutdated}>
      {badge && (
        <span class="badge" data-right={isRight}>
          {badge}
        </span>
      )}{" "}
      {words}
    </p>
  );
}
