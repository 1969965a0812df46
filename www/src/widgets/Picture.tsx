/** One of the run's pictures, which says what the pointer is on and lights up what is pointed at elsewhere. */

import { useSignal } from "@preact/signals";
import { useCallback } from "preact/hooks";
import type { Picture, Rect, Screen, Surface, Tip } from "../app/core";
import { snapshot, time } from "../app/cursor";
import { mayMoveCursor } from "../app/parts";
import { goTo } from "../app/player";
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

export const outlinesOf = (picture: Picture, task: number) =>
  view.value?.outlines(picture, { type: "task", index: task }) ?? [];

interface Props {
  picture: Picture;
  label: string;
  onPick?(tip: Tip | undefined): void;
}

export function RunPicture({ picture, label, onPick }: Props) {
  const painted = useSignal<Surface | undefined>(undefined);
  const paint = useCallback(
    (screen: Screen, surface: Surface) => {
      // Only the diagram is of one instant, and the others need not be painted as the clock runs.
      if (snapshot.value)
        view.value?.paint(picture, screen, surface, { time: picture === "diagram" ? time.value : 0 });
      painted.value = surface;
    },
    [picture],
  );
  const tipOf = ({ offsetX, offsetY }: PointerEvent) => view.value?.tipAt(picture, offsetX, offsetY);
  const point = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    const tip = tipOf(event);
    const step = mayMoveCursor.value ? tip?.step : undefined;
    event.currentTarget.style.cursor = typeof step === "number" ? "ew-resize" : "";
    if (event.buttons === 1 && typeof step === "number") goTo(step);
    else pointTo(tip?.heading ? tip : undefined, event);
  };
  const pointed = pointedTask.value;
  return (
    <div
      class={`canvas-box ${picture}`}
      onPointerMove={point}
      onPointerDown={point}
      onPointerUp={(event) => onPick?.(tipOf(event))}
      onPointerLeave={() => pointTo(undefined)}
    >
      <Canvas label={label} paint={paint} />
      {pointed !== undefined && painted.value && <Outlines rects={outlinesOf(picture, pointed)} />}
    </div>
  );
}
