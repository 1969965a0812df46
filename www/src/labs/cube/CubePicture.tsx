/** The Gantt chart with its time cursor, and beside it the cube at that instant. */
import { Pause, Play } from "lucide-preact";
import type { Surface } from "../../app/core";
import { frame } from "../../app/player";
import { pointsAt, pointTo } from "../../app/pointer";
import { view } from "../../app/solving";
import { Canvas } from "../../widgets/Canvas";
import { Gantt, pixelOf, plot } from "../../widgets/Gantt";
import { IconButton } from "../../widgets/IconButton";
import { TaskName } from "../../widgets/TaskName";
import { Term } from "../../widgets/Tooltip";
import { horizon, isRunning, rounded, roundStep, setTime, time, toggleRunning } from "./cursor";
import { grab } from "./dragging";

function paint(context: CanvasRenderingContext2D, surface: Surface) {
  if (frame.value) view.value?.paintCube(context, surface, time.value);
}

export function CubePicture() {
  const point = (event: PointerEvent) => pointTo(view.value?.cubeTipAt(event.offsetX, event.offsetY), event);
  return (
    <div class="beside">
      <Gantt grab={grab}>
        <TimeCursor />
      </Gantt>
      <div class="cube">
        <div class="canvas-box" onPointerMove={point} onPointerLeave={() => pointTo(undefined)}>
          <Canvas label="The cube at the cursor" paint={paint} />
        </div>
        <TimeControls />
      </div>
    </div>
  );
}

function TimeCursor() {
  const [x, { left, top, right, bottom }] = [pixelOf(time.value), plot.value];
  const style = { left: `${x}px`, top: `${top}px`, height: `${bottom - top}px` };
  return x >= left && x <= right + 1 && view.value ? <div class="time-cursor" style={style} /> : null;
}

function TimeControls() {
  return (
    <div class="time-controls">
      <label for="time">Time</label>
      <IconButton
        icon={isRunning.value ? Pause : Play}
        label={isRunning.value ? "Stop the clock" : "Run the clock"}
        onClick={toggleRunning}
      />
      <input
        type="range"
        id="time"
        data-own-keys
        max={horizon.value}
        step={roundStep(horizon.value)}
        value={time.value}
        style={{ "--done": `${(100 * time.value) / horizon.value}%` }}
        onInput={(event) => setTime(event.currentTarget.valueAsNumber)}
      />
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
          {now.hasFragmentation && <Term means={FRAGMENTATION}>shading: fragmentation</Term>}
          <span>{now.idle} idle</span>
          {now.waiting !== null && <span>Waiting: {now.waiting || "none"}</span>}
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
