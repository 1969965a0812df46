/** What stands on the stage. Every mode shows some of these parts, and each part brings its own gestures. */

import { computed } from "@preact/signals";
import { layout } from "./framing";
import { isFocused } from "./lessonPlace";
import { mode } from "./mode";
import { ownSignal } from "./ownSignal";

/** Each has its name in a link, and the words that a tick shows. A lab gives its pictures names of its own. */
export const PARTS = {
  chart: "Gantt chart",
  diagram: "Diagram",
  curve: "Load imbalance",
  reason: "The step’s reason",
  candidates: "Table of candidates",
  player: "Player",
  metrics: "Result",
  ranking: "Ranking",
  problem: "The problem’s table",
  algorithm: "Menu of algorithms",
  parameters: "Sliders and parameters",
  rule: "Pseudocode or rule",
};
export type Part = keyof typeof PARTS;
export const ALL_PARTS = Object.keys(PARTS) as Part[];

export const PICTURES = ["chart", "diagram", "curve"] as const;
export type PicturePart = (typeof PICTURES)[number];

/** Present and an embedded figure show these, unless the link chooses. */
export const USUAL_PARTS: Part[] = [...PICTURES, "reason", "player", "metrics", "algorithm", "parameters"];

export const [chosenParts, chooseParts] = ownSignal<Part[] | undefined>(undefined);

/** Whether the parts stand by themselves, without the workspace around them. */
export const isFigure = computed(() => layout.value !== "full" || chosenParts.value !== undefined);
export const shownParts = computed(() => (isFigure.value ? (chosenParts.value ?? USUAL_PARTS) : ALL_PARTS));

/** An exercise holds the cursor at its question. */
export const mayMoveCursor = computed(() => mode.value !== "practise");
/** A lesson's words, or a question before a class, would be false of a changed problem. */
export const mayEditProblem = computed(() => !isFocused.value && (mayMoveCursor.value || !isFigure.value));
