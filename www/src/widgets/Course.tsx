/** A search's convergence curve, which can be scrubbed, or its tree. */
import type { Screen } from "../app/core";
import { paintConvergence, type Surface } from "../app/core";
import { frame, isRanking } from "../app/cursor";
import { goTo } from "../app/player";
import { view } from "../app/solving";
import { liveCurve } from "../app/workers";
import { Canvas } from "./Canvas";

function paint(screen: Screen, surface: Surface) {
  if (frame.value) view.value?.paintCourse(screen, surface);
}

function scrub({ buttons, offsetX }: PointerEvent) {
  const step = buttons === 1 ? view.value?.stepAt(offsetX) : undefined;
  if (step !== undefined) goTo(step);
}

export function Course() {
  return (
    <div class="canvas-box course" data-scrubs={!isRanking.value} onPointerDown={scrub} onPointerMove={scrub}>
      <Canvas label={isRanking.value ? "The search tree" : "Convergence curve"} paint={paint} />
    </div>
  );
}

function paintLive(screen: Screen, surface: Surface) {
  if (liveCurve.value) paintConvergence(screen, surface, liveCurve.value);
}

export function LiveCourse() {
  return (
    <div class="canvas-box">
      <Canvas label="Convergence so far" paint={paintLive} />
    </div>
  );
}
