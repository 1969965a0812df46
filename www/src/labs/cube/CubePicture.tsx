/** The Gantt chart with its time cursor, and the cube at that instant. */
import { Pause, Play } from "lucide-preact";
import { isRunning, rounded, toggleRunning } from "../../app/clock";
import { horizon, snapshot, time } from "../../app/cursor";
import { mode } from "../../app/mode";
import { mayMoveCursor } from "../../app/parts";
import { pointsAt } from "../../app/pointer";
import { view } from "../../app/solving";
import { Gantt } from "../../widgets/Gantt";
import { IconButton } from "../../widgets/IconButton";
import { RunPicture } from "../../widgets/Picture";
import { TaskName } from "../../widgets/TaskName";
import { TimeCursor, TimeSlider } from "../../widgets/Time";
import { grab } from "./dragging";

export function CubeChart() {
  return (
    <Gantt grab={grab}>
      <TimeCursor />
    </Gantt>
  );
}

export function CubePicture() {
  return (
    <>
      <RunPicture picture="diagram" label="Cube at the time cursor" />
      {mode.value === "step" && <Occupancy />}
      {mayMoveCursor.value && (
        <div class="time-controls">
          Time
          <IconButton
            icon={isRunning.value ? Pause : Play}
            label={isRunning.value ? "Stop the clock" : "Run the clock"}
            onClick={toggleRunning}
          />
          <TimeSlider />
        </div>
      )}
    </>
  );
}

/** Who is where at the cursor. */
function Occupancy() {
  const now = snapshot.value && view.value?.listing("diagram", { time: time.value });
  return (
    <p class="occupancy">
      {now && (
        <>
          <strong>
            At time {isRunning.value ? rounded(time.value, horizon.value) : Number(time.value.toPrecision(7))}
          </strong>
          <span>{now.caption}</span>
          {now.rows.map(([job, [name = "", subcube]]) => (
            <span key={job} {...pointsAt(job)}>
              <TaskName task={job ?? 0} name={name} /> on {subcube}
            </span>
          ))}
        </>
      )}
    </p>
  );
}
