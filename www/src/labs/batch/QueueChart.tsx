/** The Gantt chart, and under it the jobs that are waiting. */
import { useSignalEffect } from "@preact/signals";
import { setSelected } from "../../app/cursor";
import { mode } from "../../app/mode";
import { Gantt } from "../../widgets/Gantt";
import { selectedTasks } from "../../widgets/grid/selection";
import { Handles } from "../../widgets/Handles";
import { RunPicture } from "../../widgets/Picture";
import { PictureTable } from "../../widgets/PictureTable";
import { showsSizes } from "./columns";

function pick(job: number | undefined) {
  setSelected(job === undefined ? undefined : { type: "task", index: job });
}

export function QueueChart() {
  // A row of the table stands for its job, so that the keyboard can ask too.
  useSignalEffect(() => {
    const rows = selectedTasks.value;
    if (rows?.count === 1) pick(rows.first);
  });
  return (
    <Gantt onPick={pick}>
      <Handles />
    </Gantt>
  );
}

/** A course on operating systems also asks for each job's turnaround, waiting and response times. */
export function Queue() {
  return (
    <>
      <RunPicture
        picture="diagram"
        label="Queues of waiting jobs"
        onPick={(tip) => pick(tip?.task ?? undefined)}
      />
      {!showsSizes.value && mode.value !== "compare" && (
        <section class="job-times" aria-label="Each job’s times">
          <PictureTable picture="diagram" />
        </section>
      )}
    </>
  );
}
