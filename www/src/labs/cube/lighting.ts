/** The subcube that is lit in every picture at once: the one under the pointer, or else the one that was typed. */

import { computed, effect, signal } from "@preact/signals";
import { quizzing, step } from "../../app/cursor";
import { mode } from "../../app/mode";
import { ownSignal } from "../../app/ownSignal";
import { setPickedPlace } from "../../app/pointer";
import { openings, outline } from "../../app/problem";
import { dimensionOf } from "./CubeSize";
import { afterClick, readPattern, type Subcube, writePattern } from "./subcube";

export const dimension = computed(() => dimensionOf(outline.value));
const [typedPattern, setTypedPattern] = ownSignal("");
export const typedSubcube = computed(() => readPattern(typedPattern.value, dimension.value));

/** It is kept as text, so that a move within one processor repaints nothing. */
const pointedPattern = signal("");
export const lit = computed(() => readPattern(pointedPattern.value, dimension.value) ?? typedSubcube.value);

export function pointAt(subcube: Subcube | null | undefined) {
  pointedPattern.value = subcube ? writePattern(subcube, dimension.value) : "";
}

export function typePattern(text: string) {
  setTypedPattern(text);
  const subcube = typedSubcube.value;
  setPickedPlace(quizzing.value === "asking" && subcube ? writePattern(subcube, dimension.value) : undefined);
}

/** `undefined` stands for a click on nothing. */
export function light(clicked: Subcube | undefined) {
  const next = clicked && afterClick(typedSubcube.value, clicked);
  pointAt(undefined);
  typePattern(next ? writePattern(next, dimension.value) : "");
}

const question = computed(() => (quizzing.value === "asking" ? step.value : undefined));

// A pattern belongs to one problem, and in an exercise to one question.
effect(() => {
  openings.value;
  dimension.value;
  mode.value;
  question.value;
  setTypedPattern("");
  setPickedPlace(undefined);
});

export { typedPattern };
