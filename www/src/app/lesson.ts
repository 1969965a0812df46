/** Going through a lesson: turning its pages, and checking its answers. */

import { computed, effect, signal } from "@preact/signals";
import type { Place } from "../store/records";
import { goTo, goToLink, showLink } from "./address";
import { shownBuilding } from "./building";
import { type Check, type Lesson, readLesson, readNumber } from "./core";
import { concealing } from "./cursor";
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
} from "./lessonPlace";
import { currentPlace } from "./place";
import { pointedTask } from "./pointer";
import { editor, outline } from "./problem";
import { isStale, shownRun, status, summary } from "./solving";
import { store } from "./store";

export interface Outcome {
  kind: "right" | "wrong" | "guessed" | "shown";
  words: string;
}

/** Of the latest answer to this paragraph. */
export const outcome = signal<Outcome | undefined>(undefined);
export const isAnswered = computed(() => outcome.value !== undefined && outcome.value.kind !== "wrong");

effect(() => {
  lesson.value;
  outcome.value = undefined;
});

effect(() => {
  concealing.value = isFocused.value && Boolean(paragraph.value?.check) && !isAnswered.value;
});

// The task that the text speaks of is lit, unless the student points at another.
effect(() => {
  const name = paragraph.value?.task;
  if (name && outline.value) {
    const task = editor.find(name);
    if (pointedTask.value === undefined) pointedTask.value = task;
  }
});
effect(() => {
  lesson.value;
  return () => {
    pointedTask.value = undefined;
  };
});

export function turnTo(id: string, content: Lesson, at: number) {
  const own = content.paragraphs[Math.min(at, content.paragraphs.length - 1)];
  if (own?.controls) return void goToLink(lessonLink(id, at));
  lesson.value = { id, content, at };
  if (at < content.paragraphs.length) void goToLink(fragment(own?.link));
}

/** Where closing the lesson leads. */
const before = store.inTab<Place>("before the lesson");
const DOOR: Place = { hash: "#" };

/** It goes on where it was left, unless it was finished. */
export function startLesson(id: string, content: Lesson) {
  if (!lesson.value) before.value = isAtDoor.value ? DOOR : currentPlace.value;
  const passed = passedIn({ id, content });
  turnTo(id, content, id !== OWN && passed < content.paragraphs.length ? passed : 0);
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
  if (!isFocused.value) lesson.value = undefined;
  void goTo(place);
}

function pass(kind: Outcome["kind"], words: string, showsAnswer: boolean) {
  const then = paragraph.value?.then;
  outcome.value = { kind, words };
  if (lesson.value) notePassed(lesson.value);
  if (then && showsAnswer) void showLink(fragment(then));
}

export const showAnswer = () => pass("shown", "", true);

/** What the student has reached, as it is written. Throws if there is nothing yet. */
function reached(): string {
  const progress = shownBuilding.value?.progress.value;
  if (progress) {
    if (progress.makespan === null) throw new Error(progress.fault ?? "Place them all first.");
    return progress.makespan;
  }
  const run = summary.value;
  if (!run || isStale.value || status.value.type !== "ready" || shownRun.value?.version !== outline.value)
    throw new Error("There is no finished run to check.");
  if (run.ending?.verdict.type === "unknown" && run.ending.bound > 0)
    throw new Error("That leaves a job that does not fit.");
  return run.ending?.makespan ?? run.result ?? run.stats[0]?.value ?? "";
}

function replyTo(check: Check, value: number): string | undefined {
  const slack = Math.max(check.within ?? 0, 1e-9);
  return Object.entries(check.replies ?? {}).find(([wrong]) => Math.abs(Number(wrong) - value) <= slack)?.[1];
}

/** `given` is the number typed or the choice made. Throws if it cannot be read. */
export function answer(check: Check, given: string) {
  const wrong = (words: string) => {
    outcome.value = { kind: "wrong", words };
  };
  if (check.atMost !== null) {
    const text = reached();
    const value = readNumber(text.replace("≈", ""));
    if (value <= check.atMost) return pass("right", `You reached ${text}.`, false);
    return wrong(`You have ${text}. ${replyTo(check, value) ?? "Keep trying."}`);
  }
  if (!given.trim()) throw new Error(check.choices ? "Choose one first." : "Type a number first.");
  const value = check.number === null ? Number.NaN : readNumber(given);
  const isRight =
    check.number === null
      ? given === check.right
      : Math.abs(value - check.number) <= Math.max(check.within ?? 0, 1e-9);
  if (isRight) return pass("right", "", true);
  if (check.isGuess)
    return pass(
      "guessed",
      check.number === null ? `${check.right}.` : `You said ${given.trim()}. It is ${check.number}.`,
      true,
    );
  if (check.number === null)
    return wrong(
      Object.entries(check.replies ?? {}).find(([choice]) => choice === given)?.[1] ?? "Try another.",
    );
  wrong(replyTo(check, value) ?? `It is ${value > check.number ? "less" : "more"} than that.`);
}
