/** The guided lesson that is open, if any. */

import { signal } from "@preact/signals";
import { currentLink, goToLink } from "./address";
import { type Lesson, readLesson } from "./core";
import { isAtDoor } from "./door";
import { writeLink } from "./link";

export const lesson = signal<{ content: Lesson; at: number } | undefined>(undefined);

export function turnTo(content: Lesson, at: number) {
  lesson.value = { content, at };
  void goToLink(`#${content.paragraphs[at]?.link.split("#").at(-1)}`);
}

/** What was on screen before the lesson. */
let before: string | undefined;

/** Throws if the file is no lesson. */
export function startLesson(file: Uint8Array) {
  const [content, link] = [readLesson(file), currentLink()];
  if (!lesson.value) before = isAtDoor.value ? "#" : link && writeLink(link);
  turnTo(content, 0);
}

export function endLesson() {
  lesson.value = undefined;
  if (before) void goToLink(before);
}
