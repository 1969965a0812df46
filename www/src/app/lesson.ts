/** Going through a lesson: turning its pages, and taking its answers to the core, which judges them. */

import { computed, effect } from "@preact/signals";
import type { Place } from "../store/records";
import { goTo, goToLink, showLink } from "./address";
import { shownBuilding, showPlaced } from "./building";
import { type Check, judgeAnswer, judgeRun, type Lesson, type Reply, readLesson, shownAnswer } from "./core";
import { setConcealing, setHidingStepMarks, wantedStep } from "./cursor";
import { isAtDoor } from "./door";
import {
  fragment,
  isFocused,
  keepOwn,
  lesson,
  lessonLink,
  notePassed,
  OWN,
  paragraph,
  passedIn,
  setLesson,
} from "./lessonPlace";
import { readLink } from "./link";
import { ownSignal } from "./ownSignal";
import { currentPlace } from "./place";
import { pointedTask, setPointedTask } from "./pointer";
import { editor, outline } from "./problem";
import { isStale, shownRun, status } from "./solving";
import { store } from "./store";

export interface Outcome extends Reply {
  /** Whether the student has since changed the schedule or the run that it speaks of. */
  isOutdated?: boolean;
}

/** The reply to the latest answer in this paragraph. */
const [outcome, setOutcome] = ownSignal<Outcome | undefined>(undefined);
export const isAnswered = computed(() => outcome.value !== undefined && outcome.value.kind !== "wrong");
const isAsking = computed(() => Boolean(paragraph.value?.check) && !isAnswered.value);

effect(() => {
  lesson.value;
  setOutcome(undefined);
});

/** It is another object after each of the student's moves. */
const result = computed(() => shownBuilding.value?.progress.value ?? shownRun.value);
effect(() => {
  result.value;
  const said = outcome.peek();
  if (said?.kind === "wrong" && typeof paragraph.peek()?.check?.atMost === "number")
    setOutcome({ ...said, isOutdated: true });
});

effect(() => {
  const bounds = paragraph.value?.bounds;
  setConcealing(isFocused.value && (bounds ? bounds === "hidden" : isAsking.value));
  // The last task's pale bars would pass for the next task's, or cover a finished schedule's idle time.
  setHidingStepMarks(isFocused.value && (isAsking.value || wantedStep.value === undefined));
});

// The task that the text speaks of is lit, unless the student points at another.
effect(() => {
  const name = paragraph.value?.task;
  if (name && outline.value) {
    const task = editor.find(name);
    if (pointedTask.value === undefined) setPointedTask(task);
  }
});
effect(() => {
  lesson.value;
  return () => {
    setPointedTask(undefined);
  };
});

export function turnTo(id: string, content: Lesson, at: number) {
  const own = content.paragraphs[Math.min(at, content.paragraphs.length - 1)];
  if (own?.controls) return void goToLink(lessonLink(id, at));
  setLesson({ id, content, at });
  if (at < content.paragraphs.length) void goToLink(fragment(own?.link));
}

/** Where closing the lesson leads. */
const before = store.inTab<Place>("before the lesson");
const DOOR: Place = { hash: "#" };

/** It goes on at the first paragraph that has not been passed, unless it was finished. */
export function startLesson(id: string, content: Lesson) {
  if (!lesson.value) before.value = isAtDoor.value ? DOOR : currentPlace.value;
  const passed = passedIn({ id, content });
  const firstOpen = content.paragraphs.findIndex((_, at) => !passed.includes(at));
  turnTo(id, content, id === OWN ? 0 : Math.max(0, firstOpen));
}

/** Throws if the file is no lesson. */
export function startOwnLesson(file: Uint8Array) {
  const content = readLesson(file);
  keepOwn(content);
  startLesson(OWN, content);
}

export function endLesson() {
  const place = before.value ?? DOOR;
  before.value = undefined;
  if (!isFocused.value) setLesson(undefined);
  void goTo(place);
}

/** Makes way for another problem, of which the lesson's words would be false. */
export function stepOutOfLesson() {
  if (isFocused.value) setLesson(undefined);
}

/** Puts back the board, or the rule, that the paragraph began with. */
export function startAgain() {
  const link = fragment(paragraph.value?.link);
  if (shownBuilding.value) showPlaced(readLink(link).cursor.placed ?? "");
  else void showLink(link);
}

/** Shows the view that goes with the answer, if the paragraph has one. */
export function showThen() {
  const then = paragraph.value?.then;
  if (then) void showLink(fragment(then));
}

function take(reply: Reply) {
  setOutcome(reply);
  if (isAnswered.value && lesson.value) notePassed(lesson.value);
}

export function showAnswer(check: Check) {
  take(shownAnswer(check));
  showThen();
}

function judgeResult(check: Check): Reply {
  if (shownBuilding.value) return shownBuilding.value.builder.judge(check);
  const run = shownRun.value;
  if (status.value.type === "working")
    return { kind: "wrong", words: "The run has not finished. Check again when it has." };
  if (!run || isStale.value || run.version !== outline.value)
    return { kind: "wrong", words: "There is no result to check. Put right the mistake that is shown." };
  return judgeRun(check, editor.document(), run.choice, run.record);
}

/** `given` has a text for each of the check's fields. Throws if it cannot be read. */
export function answer(check: Check, given: string[]) {
  // A result that the student has reached stays on screen.
  if (check.atMost !== null) return take(judgeResult(check));
  take(judgeAnswer(check, given));
  if (isAnswered.value) showThen();
}

export { outcome };
