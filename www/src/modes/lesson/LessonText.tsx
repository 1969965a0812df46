/** A paragraph with its question, or the lines to remember, and the way on. */

import { X } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Check, messageOf, type Paragraph } from "../../app/core";
import { answer, endLesson, isAnswered, outcome, showAnswer, startLesson, turnTo } from "../../app/lesson";
import { course, notePassed, type Place, passedIn } from "../../app/lessonPlace";
import { Alert } from "../../widgets/Alert";
import { Form } from "../../widgets/Form";
import { IconButton } from "../../widgets/IconButton";

const BADGES = { right: "Right", wrong: "Not yet", guessed: "Surprise", shown: "" };

export function LessonText({ place, onReveal }: { place: Place; onReveal?(): void }) {
  const { id, content, at } = place;
  const [paragraph, count] = [content.paragraphs[at], content.paragraphs.length];
  const isLast = at + 1 >= count + Number(Boolean(content.remember?.length));
  const mayGoOn = !paragraph?.check || isAnswered.value || passedIn(place) > at;
  const next = isLast ? course[course.findIndex((each) => each.id === id) + 1 || course.length] : undefined;
  const onward = useRef<HTMLButtonElement>(null);
  // The form that had the focus has just gone.
  useLayoutEffect(() => {
    if (isAnswered.value) onward.current?.focus({ preventScroll: true });
  }, [isAnswered.value]);
  const goOn = () => {
    if (paragraph) notePassed(place);
    if (!isLast) turnTo(id, content, at + 1);
    else if (next) startLesson(next.id, next.content);
    else endLesson();
  };
  return (
    <>
      <div class="lesson-words" aria-live="polite">
        <h2>
          {content.title} <small>{paragraph ? `${at + 1} of ${count}` : "to remember"}</small>
        </h2>
        {paragraph ? (
          <Asked key={`${id} ${at}`} paragraph={paragraph} onReveal={onReveal} />
        ) : (
          <ol class="remember">
            {content.remember?.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ol>
        )}
      </div>
      <div class="buttons lesson-buttons">
        <button type="button" aria-disabled={at === 0} onClick={() => at > 0 && turnTo(id, content, at - 1)}>
          Back
        </button>
        <button ref={onward} type="button" class="primary" hidden={!mayGoOn} onClick={goOn}>
          {!isLast ? "Go on" : next ? "Next lesson" : "Finish"}
        </button>
        <IconButton icon={X} label="Close the lesson" onClick={endLesson} />
      </div>
    </>
  );
}

function Asked({
  paragraph: { text, question, check, answer },
  onReveal,
}: {
  paragraph: Paragraph;
  onReveal?(): void;
}) {
  const said = outcome.value;
  return (
    <>
      <p>{text}</p>
      {question && !check && (
        <details onToggle={(event) => event.currentTarget.open && onReveal?.()}>
          <summary>{question}</summary>
          {answer}
        </details>
      )}
      {check && <p class="asked">{question}</p>}
      {check && !isAnswered.value && <Answering check={check} />}
      {said && (
        <p class="outcome">
          {BADGES[said.kind] && (
            <span class="badge" data-right={said.kind === "guessed" ? undefined : said.kind === "right"}>
              {BADGES[said.kind]}
            </span>
          )}{" "}
          {said.kind === "shown" && check?.atMost === null ? (
            <strong>{check.right ?? check.number}.</strong>
          ) : (
            said.words
          )}{" "}
          {isAnswered.value && answer}
        </p>
      )}
    </>
  );
}

function Answering({ check }: { check: Check }) {
  const [[given, setGiven], [error, setError]] = [useState(""), useState("")];
  const submit = () => {
    try {
      setError("");
      answer(check, given);
    } catch (cause) {
      setError(messageOf(cause));
    }
  };
  return (
    <Form onSubmit={submit}>
      {check.choices?.map((choice) => (
        <label key={choice} class="tick choice">
          <input type="radio" name="choice" checked={given === choice} onChange={() => setGiven(choice)} />{" "}
          {choice}
        </label>
      ))}
      <div class="buttons">
        {check.number !== null && (
          <input
            type="text"
            inputMode="decimal"
            autocomplete="off"
            aria-label="Your answer"
            value={given}
            onInput={(event) => setGiven(event.currentTarget.value)}
          />
        )}
        <button type="submit" class="primary">
          {check.isGuess ? "See" : "Check"}
        </button>
        {!check.isGuess && (
          <button type="button" class="quiet" onClick={showAnswer}>
            Show me
          </button>
        )}
      </div>
      {error && <Alert>{error}</Alert>}
    </Form>
  );
}
