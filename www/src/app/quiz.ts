/** Predicting the next move. The attempt is just the answers given, and all else follows from them. */

import { batch, computed, effect } from "@preact/signals";
import { algorithm, lab } from "./choice";
import { messageOf, type RunQuiz, textOf } from "./core";
import {
  setQuizzing,
  setSelected,
  setWantedStep,
  setWantedTime,
  setWantsRanks,
  wantedStep,
  wantedTime,
  wantsRanks,
} from "./cursor";
import { download } from "./download";
import { problemTitle } from "./files";
import { exercise, mode } from "./mode";
import { ownSignal } from "./ownSignal";
import { editor, outline } from "./problem";
import { shownRun } from "./solving";
import { kept } from "./store";

interface Attempt {
  /** `null` for a question that was skipped. */
  answers: (string[] | null)[];
  /** By question. */
  hints: Record<number, number>;
  /** The question on screen. */
  at: number;
}

const FRESH: Attempt = { answers: [], hints: {}, at: 0 };

/** Or why there is none. */
const [quiz, setQuiz] = ownSignal<RunQuiz | string>("");
const [attempt, setAttempt] = ownSignal(FRESH);
let subject = "";
const keptAttempt = () => kept(`attempt ${subject}`, FRESH);

const running = computed(() => (typeof quiz.value === "string" ? undefined : quiz.value));
export const stops = computed(() => running.value?.stops() ?? []);
export const question = computed(() =>
  attempt.value.at < stops.value.length ? running.value?.question(attempt.value.at) : undefined,
);
const judgements = computed(() =>
  attempt.value.answers.map((answer, at) => (answer ? running.value?.judge(at, answer) : undefined)),
);
export const judgement = computed(() => judgements.value[attempt.value.at]);

/** A question whose answer was shown counts as answered, though it has no judgement. */
export const isAnswered = computed(() => attempt.value.at < attempt.value.answers.length);

export const score = computed(() => {
  const hints = Object.values(attempt.value.hints).reduce((sum, count) => sum + count, 0);
  const right = judgements.value.filter((each) => each?.isRight).length;
  return `${right} of ${judgements.value.filter(Boolean).length} right${hints > 0 ? `, with ${hints} ${hints === 1 ? "hint" : "hints"}` : ""}`;
});

function change(changes: Partial<Attempt>) {
  setAttempt({ ...attempt.value, ...changes });
  keptAttempt().value = attempt.value;
}

/** Throws if the answer cannot be read. */
export function answer(fields: string[]) {
  running.value?.judge(attempt.value.at, fields);
  change({ answers: [...attempt.value.answers, fields] });
}

export const goOn = () => change({ at: attempt.value.at + 1 });
export const goBack = () => change({ at: attempt.value.at - 1 });
export const reveal = () => change({ answers: [...attempt.value.answers, null] });
export const restart = () => change(FRESH);

export function takeHint() {
  const { hints, at } = attempt.value;
  change({ hints: { ...hints, [at]: (hints[at] ?? 0) + 1 } });
}

export function skipRanks() {
  const at = stops.value.findIndex(({ ranks }) => !ranks);
  change({ at, answers: Array.from({ length: at }, (_, each) => attempt.value.answers[each] ?? null) });
}

export function saveAttempt() {
  const lines = attempt.value.answers.map((given, at) => {
    const verdict = judgements.value[at];
    const hints = attempt.value.hints[at];
    const outcome = given
      ? `${given.join(" on ")}: ${verdict?.isRight ? "right" : "wrong"}. ${textOf(verdict?.words)}`
      : "Skipped.";
    return `${at + 1}. ${textOf(running.value?.question(at).prompt)}\n   ${outcome}${hints ? ` Hints: ${hints}.` : ""}`;
  });
  const head = [
    `${problemTitle()}: ${algorithm.value?.name}`,
    `${score.value}, of ${stops.value.length} questions`,
    location.hash,
  ];
  download(`${head.join("\n")}\n\n${lines.join("\n")}\n`, `${problemTitle()} attempt`, "txt");
}

function open(): RunQuiz | string {
  const run = shownRun.value;
  if (mode.value !== "practise" || (exercise.value !== "predict" && lab.value.hasBoard)) return "";
  if (run?.version !== outline.value) return "";
  try {
    const opened = editor.quiz(run.choice, run.record);
    subject = JSON.stringify([run.choice, editor.link()]);
    return opened;
  } catch (error) {
    return messageOf(error);
  }
}

export function followQuiz() {
  effect(() => {
    const old = running.peek();
    const opened = open();
    batch(() => {
      setQuiz(opened);
      setAttempt(typeof opened === "string" ? FRESH : keptAttempt().peek());
    });
    old?.free();
  });
  // The picture stands just before the question, or just after it once it is answered.
  effect(() => {
    if (mode.value !== "practise") {
      setQuizzing(undefined);
      return;
    }
    const stop = stops.value[attempt.value.at];
    const isOpen = !isAnswered.value && (Boolean(stop) || !running.value);
    // Read so that nothing else can move the cursor.
    [wantedStep.value, wantedTime.value, wantsRanks.value];
    batch(() => {
      setWantedStep(stop ? stop.step - Number(isOpen) : running.value ? stops.value.at(-1)?.step : 0);
      setWantedTime((isOpen && stop?.before) || undefined);
      setWantsRanks(stop?.ranks ?? !running.value);
      setQuizzing(isOpen ? "asking" : "answered");
      if (stop) setSelected(undefined);
    });
  });
  // Leaving an exercise shows the finished run.
  effect(() => {
    if (mode.value !== "practise") return;
    return () => {
      if (mode.peek() === "practise") return;
      setWantedStep(undefined);
      setWantedTime(undefined);
      setWantsRanks(false);
    };
  });
}

export { attempt, quiz };
