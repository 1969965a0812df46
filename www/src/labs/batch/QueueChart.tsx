/** The Gantt chart, and under it the jobs that are waiting. */
import { useSignalEffect } from "@preact/signals";
import { selected } from "../../app/cursor";
import { pointedTask } from "../../app/pointer";
import { Diagram } from "../../widgets/Diagram";
import { Gantt } from "../../widgets/Gantt";
import { selectedTasks } from "../../widgets/grid/selection";
import { Handles } from "../../widgets/Handles";

function pick(job: number | undefined) {
  selected.value = job === undefined ? undefined : { type: "task", index: job };
}

export function QueueChart() {
  // A row of the table stands for its job, so that the keyboard can ask too.
  useSignalEffect(() => {
    const rows = selectedTasks.value;
    if (rows?.count === 1) pick(rows.first);
  });
  return (
    <div class="queue-chart">
      <Gantt onPick={pick}>
        <Handles />
      </Gantt>
      <Diagram label="The queue" onPick={() => pick(pointedTask.value)} />
    </div>
  );
}

export function StillQueueChart({ withDiagram }: { withDiagram?: boolean }) {
  return (
    <div class="queue-chart">
      <Gantt />
      {withDiagram && <Diagram label="The queue" />}
    </div>
  );
}
