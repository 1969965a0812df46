/** A long run in a strip under its chart. Brushing a stretch of it shows that stretch. */

import { useRef } from "preact/hooks";
import type { Screen, Surface } from "../app/core";
import { bounds, view } from "../app/solving";
import { chartZoom, fit, viewport } from "../app/viewport";
import { Canvas } from "./Canvas";
import { plot } from "./Gantt";

/** A shorter stroke is a click, which moves the view without zooming. */
const LEAST_STROKE = 0.004;

function paint(screen: Screen, surface: Surface) {
  bounds.value;
  view.value?.paint("overview", screen, surface, { time: 0 });
}

type Press = PointerEvent & { currentTarget: HTMLElement };

function shareAt({ clientX, currentTarget }: Press): number {
  const { left, width } = currentTarget.getBoundingClientRect();
  return Math.max(0, Math.min((clientX - left) / width, 1));
}

export function Overview() {
  const press = useRef<{ at: number; grip?: number } | undefined>(undefined);
  const { left, width } = viewport.value;
  const hold = (event: Press) => {
    const at = shareAt(event);
    event.currentTarget.setPointerCapture(event.pointerId);
    press.current = { at, grip: width < 1 && at >= left && at <= left + width ? at - left : undefined };
  };
  const move = (event: Press) => {
    const from = press.current;
    const at = shareAt(event);
    if (from?.grip !== undefined) chartZoom.showSpan(at - from.grip, width);
    else if (from && Math.abs(at - from.at) > LEAST_STROKE)
      chartZoom.showSpan(Math.min(at, from.at), Math.abs(at - from.at));
  };
  const lift = (event: Press) => {
    const at = shareAt(event);
    if (press.current && Math.abs(at - press.current.at) <= LEAST_STROKE)
      chartZoom.showSpan(at - width / 2, width);
    press.current = undefined;
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the zoom buttons and keys do all that the pointer does
    <div
      class="overview canvas-box"
      title="How busy the machines are over the whole run. Drag across a stretch to see it."
      style={{ marginLeft: `${plot.value.left}px`, width: `${plot.value.right - plot.value.left}px` }}
      onPointerDown={hold}
      onPointerMove={move}
      onPointerUp={lift}
      onDblClick={fit}
    >
      <Canvas label="Overview of the whole run" paint={paint} />
      <div class="brush" style={{ left: `${100 * left}%`, width: `${100 * width}%` }} />
    </div>
  );
}
