import { kind } from "../app/choice";
import { Diagram } from "../widgets/Diagram";
import { Gantt } from "../widgets/Gantt";

/** The lab's picture at the step, with nothing to edit or drag. */
export function LabPicture({ withGraph }: { withGraph?: boolean }) {
  if (kind.value === "balance") return <Diagram label="The queues at the cursor" />;
  return (
    <div class="beside">
      {kind.value === "graph" && withGraph && <Diagram label="The graph at this step" />}
      <Gantt />
      {kind.value === "cube" && withGraph && <Diagram label="The cube at the cursor" />}
    </div>
  );
}
