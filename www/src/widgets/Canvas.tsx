import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Surface } from "../app/core";
import { magnification } from "../app/framing";
import { useSize } from "./useSize";

const darkQuery = matchMedia("screen and (prefers-color-scheme: dark)");
export const isDark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => {
  isDark.value = darkQuery.matches;
});

// The query's own event comes too late for paper.
addEventListener("beforeprint", () => {
  isDark.value = false;
});
addEventListener("afterprint", () => {
  isDark.value = darkQuery.matches;
});

interface Props {
  label: string;
  /** Called again whenever a signal that it reads has changed. */
  paint(context: CanvasRenderingContext2D, surface: Surface): void;
}

/** A sharp canvas that fills its parent and follows the theme. */
export function Canvas({ label, paint }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  useLayoutEffect(
    () =>
      effect(() => {
        const { width, height } = size.value;
        const context = canvas.current?.getContext("2d");
        if (!context || width === 0) return;
        const sharpness = devicePixelRatio * magnification.value;
        const [across, down] = [Math.round(width * sharpness), Math.round(height * sharpness)];
        if (context.canvas.width !== across || context.canvas.height !== down) {
          Object.assign(context.canvas, { width: across, height: down });
        }
        context.setTransform(across / width, 0, 0, down / height, 0, 0);
        context.clearRect(0, 0, width, height);
        paint(context, { width, height, dark: isDark.value });
      }),
    [paint, size],
  );
  return <canvas ref={canvas} role="img" aria-label={label} />;
}
