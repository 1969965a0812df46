import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Rect, Surface } from "../app/core";
import { frame } from "../app/player";
import { hint, pointedTask } from "../app/pointer";
import { summary, view } from "../app/solving";
import { fit, leastHeight, pan, viewport, zoomBy } from "../app/viewport";
import { Canvas } from "./Canvas";

const READABLE_ROW = 22;

/** The part of the canvas inside the axes. A new object after every painting. */
const plot = signal<Rect>({ left: 0, top: 0, right: 1, bottom: 1 });

function paint(context: CanvasRenderingContext2D, surface: Surface) {
  if (!view.value || !frame.value || !summary.value) return;
  const painted = view.value.paintGantt(context, surface, frame.value.step, viewport.value);
  leastHeight.value = Math.min(1, (painted.bottom - painted.top) / READABLE_ROW / summary.value.rows);
  plot.value = painted;
}

/** A distance in pixels as shares of the plot. */
function shares(x: number, y: number): [number, number] {
  const { left, top, right, bottom } = plot.value;
  return [x / (right - left), y / (bottom - top)];
}

function point(event: PointerEvent) {
  const tip = view.value?.tipAt(event.offsetX, event.offsetY);
  pointedTask.value = tip?.task ?? undefined;
  hint.value = tip && { x: event.clientX, y: event.clientY + 10, heading: tip.heading, text: tip.detail };
}

function stopPointing() {
  pointedTask.value = undefined;
  hint.value = undefined;
}

function turnWheel(event: WheelEvent) {
  // Where the page itself scrolls, the bare wheel is left to do that.
  const pageScrolls = document.documentElement.scrollHeight > innerHeight;
  const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
  if (pageScrolls && !isSideways && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  stopPointing();
  if (isSideways) return pan(...shares(event.deltaX, 0));
  const factor = 2 ** (-Math.max(-50, Math.min(event.deltaY, 50)) / 100);
  zoomBy(factor, ...shares(event.offsetX - plot.value.left, event.offsetY - plot.value.top));
}

export function Gantt() {
  const held = useRef<{ x: number; y: number } | undefined>(undefined);
  const hold = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    held.current = { x: event.clientX, y: event.clientY };
    point(event);
  };
  const release = () => {
    held.current = undefined;
  };
  const move = (event: PointerEvent) => {
    if (!held.current || viewport.value.width === 1) return point(event);
    stopPointing();
    pan(...shares(held.current.x - event.clientX, held.current.y - event.clientY));
    held.current = { x: event.clientX, y: event.clientY };
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the buttons and keys do all that the pointer does
    <div
      class="gantt"
      data-zoomed={viewport.value.width < 1}
      onPointerDown={hold}
      onPointerMove={move}
      onLostPointerCapture={release}
      onPointerLeave={stopPointing}
      onWheel={turnWheel}
      onDblClick={fit}
    >
      <Canvas label="Gantt chart" paint={paint} />
      <PointedBar />
    </div>
  );
}

/** An outline above the canvas, so that pointing repaints nothing. */
function PointedBar() {
  const bar = plot.value && pointedTask.value !== undefined && view.value?.barOf(pointedTask.value);
  if (!bar) return null;
  const [width, height] = [bar.right - bar.left, bar.bottom - bar.top];
  const style = { left: `${bar.left}px`, top: `${bar.top}px`, width: `${width}px`, height: `${height}px` };
  return <div class="pointed-bar" style={style} />;
}
