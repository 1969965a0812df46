/** What the page is being used for. */

import { ownSignal } from "./ownSignal";

export const MODES = {
  step: "Step through",
  compare: "Compare",
  practise: "Practise",
  experiment: "Experiment",
};
export type Mode = keyof typeof MODES;

export const [mode, setMode] = ownSignal<Mode>("step");

/** What Practise asks for. */
export const [exercise, setExercise] = ownSignal<"predict" | "build">("predict");
