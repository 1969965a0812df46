/** What the page is being used for. */

import { signal } from "@preact/signals";

export const MODES = { step: "Step through", compare: "Compare", experiment: "Experiment" };
export type Mode = keyof typeof MODES;

export const mode = signal<Mode>("step");
