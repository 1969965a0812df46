/** The clock's cursor on a chart, and its slider. */
import { roundStep, setTime } from "../app/clock";
import { horizon, time } from "../app/cursor";
import { view } from "../app/solving";
import { pixelOf, plot } from "./Gantt";

export function TimeCursor() {
  const x = pixelOf(time.value);
  const { left, top, right, bottom } = plot.value;
  const style = { left: `${x}px`, top: `${top}px`, height: `${bottom - top}px` };
  return x >= left && x <= right + 1 && view.value ? <div class="time-cursor" style={style} /> : null;
}

export function TimeSlider() {
  return (
    <input
      type="range"
      aria-label="Time"
      data-own-keys
      max={horizon.value}
      step={roundStep(horizon.value)}
      value={time.value}
      style={{ "--done": `${(100 * time.value) / horizon.value}%` }}
      onInput={(event) => setTime(event.currentTarget.valueAsNumber)}
    />
  );
}
