/** A search's convergence curve, which can be scrubbed, or its tree. */
import { paintConvergence, type Screen, type Surface } from "../app/core";
import { isRanking } from "../app/cursor";
import { liveCurve } from "../app/workers";
import { Canvas } from "./Canvas";
import { RunPicture } from "./Picture";

export function Course() {
  return <RunPicture picture="course" label={isRanking.value ? "The search tree" : "Convergence curve"} />;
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
