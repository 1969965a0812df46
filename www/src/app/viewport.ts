/** The part of the Gantt chart that is in view. */
import { effect, signal } from "@preact/signals";
import type { Viewport } from "./core";
import { openings } from "./problem";

const WHOLE: Viewport = { left: 0, width: 1, top: 0, height: 1 };
export const NARROWEST = 1e-6;

export const viewport = signal(WHOLE);

/** Rows zoom along with time only until they are tall enough to read. The chart sets this. */
export const leastHeight = signal(1);

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

function show({ left, width, top, height }: Viewport) {
  viewport.value = { left: clamp(left, 0, 1 - width), width, top: clamp(top, 0, 1 - height), height };
}

/** The point at `x` and `y`, which are shares of the view, stays where it is. */
export function zoomBy(factor: number, x = 0.5, y = 0.5) {
  const old = viewport.value;
  const width = clamp(old.width / factor, NARROWEST, 1);
  const height = Math.max(width, leastHeight.value);
  show({ left: old.left + (old.width - width) * x, width, top: old.top + (old.height - height) * y, height });
}

/** By shares of the view. */
export function pan(x: number, y: number) {
  const old = viewport.value;
  show({ ...old, left: old.left + x * old.width, top: old.top + y * old.height });
}

export function fit() {
  viewport.value = WHOLE;
}

effect(() => {
  openings.value;
  fit();
});
