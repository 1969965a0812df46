/** Moves the cursor through the decisions. */
import { batch, computed, effect, signal } from "@preact/signals";
import { isRunning, setTime, speed, toggleRunning } from "./clock";
import { isSimulation, step, steps, time, wantedStep, wantedTime } from "./cursor";
import { outline } from "./problem";

/** In steps a second, or as multiples of the clock's pace. */
export const SPEEDS = [0.5, 1, 2, 5, 20, 100, 1000];

const isStepping = signal(false);
export const isPlaying = computed(() => (isSimulation.value ? isRunning : isStepping).value);
/** Whether a simulation's clock has moved on from the last decision made. */
const isBetween = computed(() => isSimulation.value && wantedTime.value !== undefined);
export const isAtStart = computed(() => step.value === 0 && (!isSimulation.value || time.value === 0));

function show(target: number | undefined) {
  batch(() => {
    wantedStep.value = target;
    setTime(undefined);
  });
}

export function goTo(target: number) {
  isStepping.value = false;
  show(target > 0 && target >= steps.value ? undefined : Math.max(0, target));
}

export const next = () => goTo(step.value + 1);
export const previous = () => goTo(step.value - (isBetween.value ? 0 : 1));

/** For a problem that has just come on screen, and whose steps are not yet known. */
export function goToOpening() {
  isStepping.value = false;
  show(outline.value.opensAt ?? undefined);
}

export function togglePlay() {
  if (isSimulation.value) return toggleRunning();
  if (!isStepping.value && step.value === steps.value) show(0);
  isStepping.value = !isStepping.value && steps.value > 0;
}

export function changeSpeed(by: 1 | -1) {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + by] ?? speed.value;
}

effect(() => {
  if (!isStepping.value) return;
  const perTick = Math.ceil(speed.value / 50);
  const tick = () => (step.value + perTick < steps.value ? show(step.value + perTick) : goTo(Infinity));
  const timer = setInterval(tick, (1000 * perTick) / speed.value);
  return () => clearInterval(timer);
});
