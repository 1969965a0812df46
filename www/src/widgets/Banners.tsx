/** What stands between the top bar and the work: a lecturer's title and note, and a lesson. */

import { X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { heading } from "../app/framing";
import { endLesson, lesson, turnTo } from "../app/lesson";
import { ranking } from "../app/solving";
import { IconButton } from "./IconButton";

export function Heading() {
  const { title, note } = heading.value;
  const dismiss = () => {
    heading.value = {};
  };
  return !title && !note ? null : (
    <section class="banner" aria-label="Note">
      <p>
        {title && <strong>{title} </strong>}
        {note}
      </p>
      <IconButton icon={X} label="Close the note" onClick={dismiss} />
    </section>
  );
}

function reveal(part: string | null | undefined) {
  document.querySelector(`[data-part="${CSS.escape(part ?? "")}"]`)?.scrollIntoView({ block: "nearest" });
}

export function LessonBar() {
  const pointsAt = lesson.value?.content.paragraphs[lesson.value.at]?.pointsAt;
  // Where the whole page scrolls, that would take the lesson out of view, so there it waits for the answer.
  useEffect(() => {
    if (document.documentElement.scrollHeight <= innerHeight) reveal(pointsAt);
  }, [pointsAt, ranking.value]);
  if (!lesson.value) return null;
  const { content, at } = lesson.value;
  const [paragraph, isLast] = [content.paragraphs[at], at + 1 === content.paragraphs.length];

  return (
    <section class="banner lesson" aria-label="Lesson">
      <div aria-live="polite">
        <p>
          <strong>
            {content.title} ({at + 1} of {content.paragraphs.length})
          </strong>{" "}
          {paragraph?.text}
        </p>
        <details key={at} onToggle={(event) => event.currentTarget.open && reveal(pointsAt)}>
          <summary>{paragraph?.question}</summary>
          {paragraph?.answer}
        </details>
      </div>
      <div class="buttons">
        <button type="button" aria-disabled={at === 0} onClick={() => at > 0 && turnTo(content, at - 1)}>
          Back
        </button>
        <button
          type="button"
          class="primary"
          onClick={() => (isLast ? endLesson() : turnTo(content, at + 1))}
        >
          {isLast ? "Finish" : "Go on"}
        </button>
        <IconButton icon={X} label="Close the lesson" onClick={endLesson} />
      </div>
    </section>
  );
}
