import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useCallback, useRef } from "preact/hooks";
import type { Picture, Rect, Screen, Surface, Tip } from "../app/core";
import { snapshot } from "../app/cursor";
import { magnification } from "../app/framing";
import { fly } from "../app/motion";
import { mayMoveCursor } from "../app/parts";
import { pointedTask, pointTo } from "../app/pointer";
import { summary, view } from "../app/solving";
import { chartZoom, fit, leastHeight, pan, turnWheel, viewport } from "../app/viewport";
import { Canvas } from "./Canvas";
import { Outlines, outlinesOf } from "./Picture";

const READABLE_ROW = 14;

/** The part of the canvas inside the axes. A new object after every painting. */
export const plot = signal<Rect>({ left: 0, top: 0, right: 1, bottom: 1 });

function paintAgainstTime(picture: Picture, screen: Screen, surface: Surface) {
  if (!view.value || !snapshot.value || !summary.value) return;
  const painted = view.value.paint(picture, screen, surface, { time: 0, viewport: viewport.value });
  if (!painted) return;
  leastHeight.value = Math.min(1, (painted.bottom - painted.top) / READABLE_ROW / summary.value.rows);
  plot.value = painted;
}

/** A new bar comes from its task's row of the problem's table, if that is in view. */
function fromItsRow({ left, top, right, bottom }: Rect, canvas: HTMLCanvasElement) {
  const task = view.value?.tipAt("chart", (left + right) / 2, (top + bottom) / 2)?.task ?? -1;
  const row = document.querySelector(`#sheet [data-task="${task}"]`);
  const [from, box, colour] = [
    row?.getBoundingClientRect(),
    canvas.getBoundingClientRect(),
    view.value?.colour(task),
  ];
  if (
    !row ||
    !from ||
    !colour ||
    !row.contains(document.elementFromPoint(from.x + 4, from.y + from.height / 2))
  )
    return undefined;
  const scale = magnification.value;
  const to = new DOMRect(
    box.x + scale * left,
    box.y + scale * top,
    scale * (right - left),
    scale * (bottom - top),
  );
  return fly(row.firstChild?.textContent ?? "", colour, from, to);
}

/** A distance in pixels as shares of the plot. */
function shares(x: number, y: number): [number, number] {
  const { left, top, right, bottom } = plot.value;
  return [x / (right - left), y / (bottom - top)];
}

export function timeAt(x: number): number {
  const { left, width } = viewport.value;
  return (left + width * shares(x - plot.value.left, 0)[0]) * (summary.value?.horizon ?? 1);
}

export function pixelOf(time: number): number {
  const { left, right } = plot.value;
  return left + ((time - timeAt(left)) / (timeAt(right) - timeAt(left))) * (right - left);
}

function onWheel(event: WheelEvent) {
  pointTo(undefined);
  turnWheel(
    event,
    chartZoom,
    shares,
    shares(event.offsetX - plot.value.left, event.offsetY - plot.value.top),
  );
}

/** What a press on the chart takes hold of. `x` is in the canvas's pixels. */
export interface Drag {
  move(x: number, event: PointerEvent): void;
  end?(): void;
  /** Whether the pointer becomes a pair of arrows over it. */
  resizes?: boolean;
  /** Whether the press itself counts as a move. */
  startsAtOnce?: boolean;
  /** Whether a line follows the pointer, for a drag that shows nothing else until it ends. */
  showsLine?: boolean;
}

function panning({ offsetX, offsetY }: PointerEvent): Drag {
  let last = { offsetX, offsetY };
  return {
    move(_, event) {
      pan(...shares(last.offsetX - event.offsetX, last.offsetY - event.offsetY));
      last = { offsetX: event.offsetX, offsetY: event.offsetY };
    },
  };
}

interface Props {
  /** A simulation has no chart, and its curve is what lies on the time axis. */
  picture?: Picture;
  label?: string;
  /** Where it offers nothing, a drag pans. */
  grab?(x: number, tip: Tip | undefined): Drag | undefined;
  /** A click that was no drag, on this task or on none. */
  onPick?(task: number | undefined): void;
  children?: ComponentChildren;
}

export function Gantt({ picture = "chart", label = "Gantt chart", grab, onPick, children }: Props) {
  const paint = useCallback(
    (screen: Screen, surface: Surface) => paintAgainstTime(picture, screen, surface),
    [picture],
  );
  const held = useRef<Drag | undefined>(undefined);
  const pressedAt = useRef(0);
  const line = useSignal<number | undefined>(undefined);
  const hover = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    const tip = view.value?.tipAt(picture, event.offsetX, event.offsetY);
    const drag = mayMoveCursor.value ? grab?.(event.offsetX, tip) : undefined;
    event.currentTarget.style.cursor = drag?.resizes ? "ew-resize" : "";
    pointTo(tip, event);
    return drag;
  };
  const hold = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    pressedAt.current = event.clientX;
    held.current = hover(event) ?? panning(event);
    if (held.current.startsAtOnce) held.current.move(event.offsetX, event);
  };
  const move = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    if (!held.current) return void hover(event);
    pointTo(undefined);
    held.current.move(event.offsetX, event);
    line.value = held.current.showsLine ? event.offsetX : undefined;
  };
  const lift = ({ clientX, offsetX, offsetY }: PointerEvent) => {
    held.current?.end?.();
    if (held.current && mayMoveCursor.value && Math.abs(clientX - pressedAt.current) < 4)
      onPick?.(view.value?.tipAt(picture, offsetX, offsetY)?.task ?? undefined);
  };
  const release = () => {
    held.current = undefined;
    line.value = undefined;
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the buttons, fields and keys do all that the pointer does
    <div
      class="gantt canvas-box"
      data-zoomed={viewport.value.width < 1}
      onPointerDown={hold}
      onPointerMove={move}
      onPointerUp={lift}
      onLostPointerCapture={release}
      onPointerLeave={() => pointTo(undefined)}
      onWheel={onWheel}
      onDblClick={fit}
    >
      <Canvas label={label} paint={paint} lens={viewport} escort={fromItsRow} />
      <PointedBars picture={picture} />
      {line.value !== undefined && <div class="drag-line" style={{ left: `${line.value}px` }} />}
      {children}
    </div>
  );
}

function PointedBars({ picture }: { picture: Picture }) {
  const task = pointedTask.value;
  return task !== undefined && plot.value && <Outlines rects={outlinesOf(picture, task)} />;
}
