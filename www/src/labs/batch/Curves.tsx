import { mode } from "../../app/mode";
import { ImbalanceCurve } from "../../widgets/ImbalanceCurve";
import { RunPicture } from "../../widgets/Picture";
import { Term } from "../../widgets/Tooltip";

const MEANING =
  "The share of the processors in use, the jobs that wait, and how far apart two processors’ work so far typically is. " +
  "The figures are those at the upright line.";

export function Curves() {
  if (mode.value === "compare") return <ImbalanceCurve />;
  return (
    <>
      <div class="tile-head">
        <h2>
          <Term means={MEANING}>Over time</Term>
        </h2>
      </div>
      <RunPicture picture="curve" label="Load imbalance, utilisation and queue length curves" />
    </>
  );
}
