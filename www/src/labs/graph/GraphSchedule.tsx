/** The Gantt chart or Butt's table, and under it the finished run's ratios. */
import { useSignal } from "@preact/signals";
import { Server } from "lucide-preact";
import { frame } from "../../app/cursor";
import { summary, view } from "../../app/solving";
import { Gantt } from "../../widgets/Gantt";
import { IconButton } from "../../widgets/IconButton";
import { ScheduleCard } from "../../widgets/ScheduleCard";
import { ListingTable } from "../../widgets/StepTable";
import { Term } from "../../widgets/Tooltip";
import { Words } from "../../widgets/WhyCard";
import { select } from "./gestures";

export function GraphSchedule() {
  const byMachine = useSignal(false);
  const toggle = () => {
    byMachine.value = !byMachine.value;
  };
  const pick = (task: number | undefined) =>
    select(task === undefined ? undefined : { type: "task", index: task });
  return (
    <ScheduleCard
      picture={byMachine.value ? <MachineTable /> : <Gantt onPick={pick} />}
      tool={
        <IconButton
          icon={Server}
          label="Figures for each machine"
          pressed={byMachine.value}
          onClick={toggle}
        />
      }
      caption={<Caption />}
    />
  );
}

function MachineTable() {
  return <ListingTable listing={frame.value && view.value?.byMachine()} />;
}

function Caption() {
  const [run, causes] = [summary.value, frame.value?.causes];
  return (
    <div class="graph-caption">
      {causes ? (
        <p role="status">
          <Words sentence={causes} />
        </p>
      ) : (
        <p class="ratios">
          {run?.stats.map(({ name, means, value }) => (
            <span key={name}>
              <Term means={`When finished. ${means}`}>{name}</Term> <b>{value}</b>
            </span>
          ))}
        </p>
      )}
    </div>
  );
}
