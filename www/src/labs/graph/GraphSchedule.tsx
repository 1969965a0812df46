/** The Gantt chart, or Butt's table. */

import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { frame } from "../../app/cursor";
import { view } from "../../app/solving";
import { Command, Switch } from "../../widgets/Dropdown";
import { Gantt } from "../../widgets/Gantt";
import { ScheduleCard } from "../../widgets/ScheduleCard";
import { ListingTable } from "../../widgets/StepTable";
import { select } from "./gestures";
import { SpeedUpDialog } from "./SpeedUp";

export function GraphSchedule() {
  const byMachine = useSignal(false);
  const toggle = () => {
    byMachine.value = !byMachine.value;
  };
  const pick = (task: number | undefined) =>
    select(task === undefined ? undefined : { type: "task", index: task });
  const [showsSpeedUp, setShowsSpeedUp] = useState(false);
  return (
    <>
      {showsSpeedUp && <SpeedUpDialog onClose={() => setShowsSpeedUp(false)} />}
      <ScheduleCard
        picture={byMachine.value ? <MachineTable /> : <Gantt onPick={pick} />}
        tool={
          <>
            <Switch label="Figures for each machine" isOn={byMachine.value} onClick={toggle} />
            <Command
              name="Speed-up curve"
              detail="On 1 to 16 equal machines"
              run={() => setShowsSpeedUp(true)}
            />
          </>
        }
      />
    </>
  );
}

function MachineTable() {
  return <ListingTable listing={frame.value && view.value?.byMachine()} />;
}
