import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import { goTo, isPlaying, SPEEDS, speed, step, steps, togglePlay } from "../app/player";
import { summary } from "../app/solving";
import { IconButton } from "./IconButton";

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
          idle={at === 0}
          onClick={() => goTo(0)}
        />
        <IconButton
          icon={ChevronLeft}
          label="Previous step"
          keys="←"
          idle={at === 0}
          onClick={() => goTo(at - 1)}
        />
        <button
          type="button"
          class="primary play"
          title="Play through the decisions (Space)"
          disabled={last === 0}
          onClick={togglePlay}
        >
          {isPlaying.value ? <Pause /> : <Play />} {isPlaying.value ? "Pause" : "Play"}
        </button>
        <IconButton
          icon={ChevronRight}
          label="Next step"
          keys="→"
          idle={at === last}
          onClick={() => goTo(at + 1)}
        />
        <IconButton
          icon={ChevronLast}
          label="Last step"
          keys="End"
          idle={at === last}
          onClick={() => goTo(last)}
        />
      </div>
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
      <span class="position" style={{ "--digits": 2 * String(last).length }}>
        {position}
      </span>
      <select
        aria-label="Speed"
        title="Steps a second ([ and ])"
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
