import { useSignal } from "@preact/signals";
import { useCallback } from "preact/hooks";
import type { Rect, Screen, Surface } from "../app/core";
import { frame, time } from "../app/cursor";
import { pointedTask, pointTo } from "../app/pointer";
import { view } from "../app/solving";
import { Canvas } from "./Canvas";

/** Outlines above a canvas, so that pointing repaints nothing. */
export function Outlines({ rects }: { rects: Rect[] | undefined }) {
  return (rects ?? []).map(({ left, top, right, bottom }) => (
    <div
      class="pointed-bar"
      style={{ left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` }}
    />
  ));
}

/** The lab's own picture, at the cursor. */
export function Diagram({ label, onPick }: { label: string; onPick?(): void }) {
  const painted = useSignal<Surface | undefined>(undefined);
  const paint = useCallback((screen: Screen, surface: Surface) => {
    if (frame.value) view.value?.paintDiagram(screen, surface, { time: time.value });
    painted.value = surface;
  }, []);
  const point = (event: PointerEvent) =>
    pointTo(view.value?.diagramTipAt(event.offsetX, event.offsetY), event);
  const pointed = pointedTask.value;
  return (
    <div
      class="canvas-box diagram"
      onPointerMove={point}
      onPointerDown={point}
      onPointerUp={onPick}
      onPointerLeave={() => pointTo(undefined)}
    >
      <Canvas label={label} paint={paint} />
      {pointed !== undefined && painted.value && <Outlines rects={view.value?.nodesOf(pointed)} />}
    </div>
  );
}
