/** The guided lesson that is open, if any. */

import { signal } from "@preact/signals";
import { goToLink } from "./address";
import { type Lesson, readLesson } from "./core";

export const lesson = signal<{ content: Lesson; at: number } | undefined>(undefined);

export function turnTo(content: Lesson, at: number) {
  lesson.value = { content, at };
  void goToLink(`#${content.paragraphs[at]?.link.split("#").at(-1)}`);
}

/** Throws if the file is no lesson. */
export const startLesson = (file: Uint8Array) => turnTo(readLesson(file), 0);
