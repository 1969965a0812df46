/** The instant that the cube is shown at. It is apart from the player, which moves through decisions. */
import { computed, effect, signal } from "@preact/signals";
import { frame, speed, wantedStep } from "../../app/player";
import { openings } from "../../app/problem";
import { summary } from "../../app/solving";

/** How long the whole time axis takes to play, at normal speed. */
const PLAY_MS = 10_000;

const chosen = signal<number | undefined>(undefined);
export const isRunning = signal(false);

export const horizon = computed(() => summary.value?.horizon ?? 1);

/** Until the user moves it, it stands where the step's own job starts. */
export const time = computed(() => Math.min(chosen.value ?? frame.value?.startsAt ?? 0, horizon.value));

export function setTime(to: number) {
  isRunning.value = false;
  chosen.value = Math.max(0, to);
}

export function toggleRunning() {
  if (!isRunning.value && (chosen.value === undefined || chosen.value >= horizon.value)) chosen.value = 0;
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
  wantedStep.value;
  openings.value;
  isRunning.value = false;
  chosen.value = undefined;
});

effect(() => {
  if (!isRunning.value) return;
  let before = performance.now();
  let request = requestAnimationFrame(function tick() {
    const now = performance.now();
    chosen.value = time.value + (horizon.value * speed.value * (now - before)) / PLAY_MS;
    before = now;
    request = requestAnimationFrame(tick);
    if (chosen.value >= horizon.value) isRunning.value = false;
  });
  return () => cancelAnimationFrame(request);
});
