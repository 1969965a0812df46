import { mode } from "../../app/mode";
import { ImbalanceCurve } from "../../widgets/ImbalanceCurve";
import { RunPicture } from "../../widgets/Picture";
import { Term } from "../../widgets/Tooltip";

const MEANING =
  "Utilisation is the share of the processors that are in use, and the queue’s length counts the waiting jobs. " +
  "The imbalance says how far apart two processors’ work so far typically is. The numbers are those at the upright line.";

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
