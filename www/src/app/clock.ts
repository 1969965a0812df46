/** Moves the cursor through time. */
import { batch, effect, signal } from "@preact/signals";
import { horizon, time, wantedStep, wantedTime } from "./cursor";
import { summary } from "./solving";

export const speed = signal(1);
export const isRunning = signal(false);

export function setTime(to: number | undefined) {
  batch(() => {
    isRunning.value = false;
    wantedTime.value = to === undefined ? undefined : Math.max(0, Math.min(to, horizon.value));
  });
}

export function toggleRunning() {
  const isAtEnd =
    wantedTime.value === undefined ? wantedStep.value === undefined : time.value >= horizon.value;
  if (!isRunning.value && isAtEnd) wantedTime.value = 0;
  isRunning.value = !isRunning.value;
}

/** A round number, at most a fortieth of `span`. */
export function roundStep(span: number): number {
  return Number(`1e${Math.floor(Math.log10(span / 40))}`);
}

export function rounded(value: number, span: number): number {
  const step = roundStep(span);
  return Number((Math.round(value / step) * step).toPrecision(12));
}

effect(() => {
  if (!isRunning.value) return;
  let before = performance.now();
  let request = requestAnimationFrame(function tick() {
    const now = performance.now();
    const played = ((summary.value?.pace ?? 0) * speed.value * (now - before)) / 1000;
    before = now;
    request = requestAnimationFrame(tick);
    if (time.value + played >= horizon.value) setTime(horizon.value);
    else wantedTime.value = time.value + played;
  });
  return () => cancelAnimationFrame(request);
});
