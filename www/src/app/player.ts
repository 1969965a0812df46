/** The cursor over the run. */
import { computed, effect, signal } from "@preact/signals";
import { summary, view } from "./solving";

/** The steps made, or `undefined` for "all of them". It outlives edits, so a class can watch one decision change. */
export const wantedStep = signal<number | undefined>(undefined);

export const steps = computed(() => summary.value?.steps ?? 0);
export const step = computed(() => Math.min(wantedStep.value ?? Infinity, steps.value));
/** How a hypercube's processors are written. */
export const isBinary = signal(true);
/** Reading this moves the view to the step, so whatever draws from the view reads it first. */
export const frame = computed(() => view.value?.seek(step.value, isBinary.value));

/** In steps a second. */
export const SPEEDS = [0.5, 1, 2, 5, 20, 100, 1000];
export const speed = signal(1);
export const isPlaying = signal(false);

function moveTo(target: number) {
  wantedStep.value = target >= steps.value ? undefined : Math.max(0, target);
}

export function goTo(target: number) {
  isPlaying.value = false;
  moveTo(target);
}

export function togglePlay() {
  if (!isPlaying.value && step.value === steps.value) moveTo(0);
  isPlaying.value = !isPlaying.value && steps.value > 0;
}

export function changeSpeed(by: 1 | -1) {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + by] ?? speed.value;
}

effect(() => {
  if (!isPlaying.value) return;
  const perTick = Math.ceil(speed.value / 50);
  const timer = setInterval(
    () => {
      moveTo(step.value + perTick);
      isPlaying.value = step.value < steps.value;
    },
    (1000 * perTick) / speed.value,
  );
  return () => clearInterval(timer);
});
