import { isStale } from "../../app/solving";
import { Canvas } from "../../widgets/Canvas";
import { paintCurve } from "../../widgets/ImbalanceCard";
import { Term } from "../../widgets/Tooltip";

const MEANING =
  "The share of the processors in use, the jobs that wait, and how far apart two processors’ work so far typically is. " +
  "The figures are those at the upright line.";

export function Curves() {
  return (
    <section class="card imbalance strips" data-stale={isStale.value}>
      <h2>
        <Term means={MEANING}>Over time</Term>
      </h2>
      <div class="canvas-box">
        <Canvas label="Utilisation, queue length and imbalance curves" paint={paintCurve} />
      </div>
    </section>
  );
}
