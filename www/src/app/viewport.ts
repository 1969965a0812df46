/** The part of a picture that is in view. */
import { effect, signal } from "@preact/signals";
import type { Viewport } from "./core";
import { openings } from "./problem";

const WHOLE: Viewport = { left: 0, width: 1, top: 0, height: 1 };

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export function createZoom(narrowest: number) {
  const viewport = signal(WHOLE);
  /** Rows zoom along with the width only until they are tall enough to read. The picture sets this. */
  const leastHeight = signal(1);

  function show({ left, width, top, height }: Viewport) {
    viewport.value = { left: clamp(left, 0, 1 - width), width, top: clamp(top, 0, 1 - height), height };
  }

  /** The point at `x` and `y`, which are shares of the view, stays where it is. */
  function zoomBy(factor: number, x = 0.5, y = 0.5) {
    const old = viewport.value;
    const width = clamp(old.width / factor, narrowest, 1);
    const height = Math.max(width, leastHeight.value);
    show({
      left: old.left + (old.width - width) * x,
      width,
      top: old.top + (old.height - height) * y,
      height,
    });
  }

  function showSpan(left: number, width: number) {
    show({ ...viewport.value, left, width: clamp(width, narrowest, 1) });
  }

  /** By shares of the view. */
  function pan(x: number, y: number) {
    const old = viewport.value;
    show({ ...old, left: old.left + x * old.width, top: old.top + y * old.height });
  }

  function fit() {
    viewport.value = WHOLE;
  }

  effect(() => {
    openings.value;
    fit();
  });
  return { viewport, leastHeight, narrowest, zoomBy, showSpan, pan, fit };
}

export type Zoom = ReturnType<typeof createZoom>;

/** The Gantt chart's, which the keys act on. */
export const chartZoom = createZoom(1e-6);
export const { viewport, leastHeight, zoomBy, pan, fit } = chartZoom;

/** `shares` turns a distance in pixels into shares of the view, and `at` is where the pointer is in those. */
export function turnWheel(
  event: WheelEvent,
  zoom: Zoom,
  shares: (x: number, y: number) => [number, number],
  at: [number, number],
) {
  // Where the page itself scrolls, the bare wheel is left to do that.
  const pageScrolls = document.documentElement.scrollHeight > innerHeight;
  const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
  if (pageScrolls && !isSideways && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  if (isSideways) zoom.pan(...shares(event.deltaX, 0));
  else zoom.zoomBy(2 ** (-clamp(event.deltaY, -50, 50) / 100), ...at);
}
