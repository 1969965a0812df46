import type { Screen, Surface } from "../app/core";
import { frame } from "../app/cursor";
import { isStale, view } from "../app/solving";
import { Canvas } from "./Canvas";
import { Term } from "./Tooltip";

const MEANING =
  "How far apart two machines’ loads typically are: the root mean square difference over all pairs (Butt 1993). " +
  "A load is the work given to the machine so far, and 0 is perfectly even.";

export function paintCurve(screen: Screen, surface: Surface) {
  if (frame.value) view.value?.paintCurve(screen, surface);
}

export function ImbalanceCard() {
  return (
    <section class="card imbalance" data-stale={isStale.value}>
      <div class="card-head">
        <h2>
          <Term means={MEANING}>Load imbalance</Term>
        </h2>
        <output aria-label="Load imbalance" aria-live="off">
          {frame.value?.imbalance ?? "–"}
        </output>
      </div>
      <div class="canvas-box">
        <Canvas label="Imbalance curve" paint={paintCurve} />
      </div>
    </section>
  );
}
