/** The Gantt chart, or Butt's table. */

import { useSignal } from "@preact/signals";
import { frame } from "../../app/cursor";
import { view } from "../../app/solving";
import { Switch } from "../../widgets/Dropdown";
import { Gantt } from "../../widgets/Gantt";
import { ScheduleCard } from "../../widgets/ScheduleCard";
import { ListingTable } from "../../widgets/StepTable";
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
      tool={<Switch label="Figures for each machine" isOn={byMachine.value} onClick={toggle} />}
    />
  );
}

function MachineTable() {
  return <ListingTable listing={frame.value && view.value?.byMachine()} />;
}
