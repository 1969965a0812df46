/** The best makespan still possible after each step. Where that is a range, a band shows it. */

import { useRef } from "preact/hooks";
import type { ReviewedStep } from "../../app/core";
import { useSize } from "../useSize";

const CHARACTER_PX = 7;
const LINE_PX = 14;

interface Props {
  steps: ReviewedStep[];
  /** This step is ringed. */
  current: number;
  onPick(step: number): void;
}

const brief = (value: number) => String(Number(value.toPrecision(6)));

/** Whether the best makespan is the same after every step. */
export const isLevel = (steps: ReviewedStep[]) => steps[0]?.atLeast === steps.at(-1)?.atMost;

export function ReviewCurve({ steps, current, onPick }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box).value;
  const least = steps[0]?.atLeast ?? 0;
  const most = steps.at(-1)?.atMost ?? 0;
  const left = CHARACTER_PX * Math.max(brief(least).length, brief(most).length) + 22;
  // The room on top is for what the mistakes cost, and a level line has none.
  const top = isLevel(steps) ? 10 : LINE_PX + 10;
  const bottom = height - LINE_PX - 12;
  const pitch = Math.max(1, width - left - 24) / Math.max(1, steps.length - 1);
  const x = (step: number) => left + step * pitch;
  const y = (value: number) => bottom - ((value - least) / (most - least || 1)) * (bottom - top);
  const line = (of: "atLeast" | "atMost") => steps.map((own, step) => `${x(step)},${y(own[of])}`);

  const fits = (text: string) => text.length * CHARACTER_PX <= pitch;
  const named = steps.map(({ task }, step) => (task === null ? "start" : `${step}. ${task}`));
  const labels = named.every(fits) ? named : steps.map((_, step) => String(step));
  const every = Math.ceil((3 * CHARACTER_PX) / pitch);
  const levels = [most];
  for (const { atLeast } of steps)
    if (levels.every((other) => Math.abs(y(other) - y(atLeast)) >= LINE_PX)) levels.push(atLeast);
  const pick = ({ offsetX }: PointerEvent) =>
    onPick(Math.max(0, Math.min(Math.round((offsetX - left) / pitch), steps.length - 1)));
  return (
    <div
      ref={box}
      class="review-curve"
      role="img"
      aria-label={`Best makespan still possible, from the start: ${steps.map(({ text }) => text).join(", ")}`}
      onPointerUp={pick}
    >
      {width > 0 && (
        <svg width={width} height={height} aria-hidden="true">
          {steps.map(
            ({ mistake }, step) =>
              mistake && (
                <rect class="cost" x={x(step - 1)} y={top} width={pitch} height={Math.max(0, bottom - top)} />
              ),
          )}
          {levels.map((value) => (
            <g key={value}>
              <path class="level" d={`M${left} ${y(value)}H${x(steps.length - 1)}`} />
              <text x={left - 14} y={y(value) + 4} text-anchor="end">
                {brief(value)}
              </text>
            </g>
          ))}
          <polygon class="range" points={[...line("atMost"), ...line("atLeast").reverse()].join(" ")} />
          <polyline class="best" points={line("atMost").join(" ")} />
          {steps.map(({ atLeast, atMost, mistake }, step) => (
            <g data-mistake={mistake !== null} data-proved={atLeast === atMost}>
              {step === current && <circle class="ring" cx={x(step)} cy={y(atMost)} r={9} />}
              <circle class="dot" cx={x(step)} cy={y(atMost)} r={Math.min(mistake ? 6 : 4, pitch / 2)} />
              {mistake && fits(`+${mistake.cost}`) && (
                <text x={x(step - 0.5)} y={top - 10} text-anchor="middle">
                  +{mistake.cost}
                </text>
              )}
              {step % every === 0 && (
                <text x={x(step)} y={height - 3} text-anchor="middle">
                  {labels[step]}
                </text>
              )}
            </g>
          ))}
        </svg>
      )}
    </div>
  );
}
