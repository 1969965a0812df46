/** What the page is being used for. */

import { signal } from "@preact/signals";

export const MODES = {
  step: "Step through",
  compare: "Compare",
  practise: "Practise",
  experiment: "Experiment",
};
export type Mode = keyof typeof MODES;

export const mode = signal<Mode>("step");

/** What Practise asks for. */
export const exercise = signal<"predict" | "build">("predict");
