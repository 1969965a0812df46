import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import { speed } from "../app/clock";
import { isSimulation, step, steps } from "../app/cursor";
import { goTo, isAtStart, isPlaying, next, previous, SPEEDS, togglePlay } from "../app/player";
import { summary } from "../app/solving";
import { IconButton } from "./IconButton";
import { TimeSlider } from "./Time";

export function Player() {
  const [at, last] = [step.value, steps.value];
  const position = `${summary.value?.stepName ?? "Step"} ${at} of ${last}`;
  const setSpeed = (value: string) => {
    speed.value = Number(value);
  };
  return (
    <div class="player">
      <div class="buttons">
        <IconButton
          icon={ChevronFirst}
          label="First step"
          keys="Home"
          idle={isAtStart.value}
          onClick={() => goTo(0)}
        />
        <IconButton
          icon={ChevronLeft}
          label="Previous step"
          keys="←"
          idle={isAtStart.value}
          onClick={previous}
        />
        <button
          type="button"
          class="primary play"
          title={`Play through ${isSimulation.value ? "time" : "the decisions"} (Space)`}
          disabled={last === 0 && !isSimulation.value}
          onClick={togglePlay}
        >
          {isPlaying.value ? <Pause /> : <Play />} {isPlaying.value ? "Pause" : "Play"}
        </button>
        <IconButton icon={ChevronRight} label="Next step" keys="→" idle={at === last} onClick={next} />
        <IconButton
          icon={ChevronLast}
          label="Last step"
          keys="End"
          idle={at === last}
          onClick={() => goTo(Infinity)}
        />
      </div>
      {isSimulation.value ? (
        <TimeSlider />
      ) : (
        <input
          type="range"
          aria-label="Steps made"
          aria-valuetext={position}
          max={last}
          value={at}
          disabled={last === 0}
          style={{ "--done": `${(100 * at) / (last || 1)}%` }}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
      )}
      <span
        class="position"
        style={{ "--digits": 2 * String(last).length + (summary.value?.stepName.length ?? 4) - 4 }}
      >
        {position}
      </span>
      <select
        aria-label="Speed"
        title="Speed ([ and ])"
        value={speed.value}
        onChange={(event) => setSpeed(event.currentTarget.value)}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
    </div>
  );
}
