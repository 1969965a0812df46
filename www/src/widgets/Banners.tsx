/** What stands between the top bar and the work: a lecturer's title and note, and a lesson. */

import { X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { heading, setHeading } from "../app/framing";
import { lesson, paragraph } from "../app/lessonPlace";
import { outline } from "../app/problem";
import { ranking } from "../app/solving";
import { LessonText } from "../modes/lesson/LessonText";
import { IconButton } from "./IconButton";

export function Heading() {
  const { title, about } = heading.value;
  const note = heading.value.note ?? (outline.value.source?.type === "example" ? about : undefined);
  const dismiss = () => {
    setHeading({});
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
  const pointsAt = paragraph.value?.pointsAt;
  // Where the whole page scrolls, that would take the lesson out of view, so there it waits for the answer.
  useEffect(() => {
    if (document.documentElement.scrollHeight <= innerHeight) reveal(pointsAt);
  }, [pointsAt, ranking.value]);
  return !lesson.value ? null : (
    <section class="banner lesson" aria-label="Lesson">
      <LessonText place={lesson.value} onReveal={() => reveal(pointsAt)} />
    </section>
  );
}
