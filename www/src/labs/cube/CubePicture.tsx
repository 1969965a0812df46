/** The Gantt chart with its time cursor, and beside it the cube at that instant. */
import { Pause, Play } from "lucide-preact";
import { isRunning, rounded, toggleRunning } from "../../app/clock";
import { frame, horizon, time } from "../../app/cursor";
import { pointsAt } from "../../app/pointer";
import { view } from "../../app/solving";
import { Diagram } from "../../widgets/Diagram";
import { Gantt } from "../../widgets/Gantt";
import { IconButton } from "../../widgets/IconButton";
import { TaskName } from "../../widgets/TaskName";
import { TimeCursor, TimeSlider } from "../../widgets/Time";
import { Term } from "../../widgets/Tooltip";
import { grab } from "./dragging";

export function CubePicture() {
  return (
    <div class="beside">
      <Gantt grab={grab}>
        <TimeCursor />
      </Gantt>
      <div class="cube">
        <Diagram label="The cube at the cursor" />
        <div class="time-controls">
          Time
          <IconButton
            icon={isRunning.value ? Pause : Play}
            label={isRunning.value ? "Stop the clock" : "Run the clock"}
            onClick={toggleRunning}
          />
          <TimeSlider />
        </div>
      </div>
    </div>
  );
}

const FRAGMENTATION =
  "The first waiting job cannot start, although enough processors are idle. Such times are shaded.";

/** Who is where at the cursor. */
export function Occupancy() {
  const now = frame.value && view.value?.occupancy(time.value);
  return (
    <p class="occupancy">
      {now && (
        <>
          <strong>
            At time {isRunning.value ? rounded(time.value, horizon.value) : Number(time.value.toPrecision(7))}
          </strong>
          <span>{now.idle} idle</span>
          {now.waiting !== null && <span>Waiting: {now.waiting || "none"}</span>}
          {now.hasFragmentation && <Term means={FRAGMENTATION}>shading: fragmentation</Term>}
          {now.running.map(([job, name, subcube]) => (
            <span key={job} {...pointsAt(job)}>
              <TaskName task={job} name={name} /> on {subcube}
            </span>
          ))}
          {now.more > 0 && <span>and {now.more} more</span>}
        </>
      )}
    </p>
  );
}
