/** The queues at the cursor, and under them a chart of the whole run. */

import { computed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { rounded, setTime } from "../../app/clock";
import type { Screen } from "../../app/core";
import { messageOf, readNumber, type Surface } from "../../app/core";
import { frame, horizon, time } from "../../app/cursor";
import { options, setOption } from "../../app/options";
import { summary, view } from "../../app/solving";
import { viewport } from "../../app/viewport";
import { Canvas } from "../../widgets/Canvas";
import { Diagram } from "../../widgets/Diagram";
import { StatFigure } from "../../widgets/Figures";
import { type Drag, Gantt, pixelOf, timeAt } from "../../widgets/Gantt";
import { Tabs } from "../../widgets/Tabs";
import { TimeCursor } from "../../widgets/Time";
import { Term } from "../../widgets/Tooltip";
import { Warning } from "../../widgets/Warning";

export const CHARTS: [id: string, name: string][] = [
  ["imbalance", "Imbalance"],
  ["queues", "Queue lengths"],
  ["responses", "Response times"],
  ["figures", "Figures"],
];
export const chart = computed(() => options.value.chart ?? "imbalance");
const REACH_PX = 7;
/** How many of the run's figures stand above the picture. */
const HEADLINES = 4;

function grab(x: number): Drag | undefined {
  const isOnCursor = Math.abs(pixelOf(time.value) - x) <= REACH_PX;
  if (viewport.value.width < 1 && !isOnCursor) return undefined;
  const span = (horizon.value * viewport.value.width) / 10;
  return { resizes: isOnCursor, startsAtOnce: true, move: (to) => setTime(rounded(timeAt(to), span)) };
}

function paintResponses(screen: Screen, surface: Surface) {
  view.value?.paintCurve(screen, surface);
}

export function QueuePicture() {
  return (
    <>
      <Diagram label="The queues at the cursor" />
      <Charts offered={CHARTS} />
    </>
  );
}

/** Those that show every policy. */
export function PolicyCharts() {
  return (
    <Charts
      offered={CHARTS.filter(([id]) => id === "imbalance" || id === "responses" || id === chart.value)}
    />
  );
}

function Charts({ offered }: { offered: typeof CHARTS }) {
  const choose = (index: number) => setOption("chart", offered[index]?.[0] ?? chart.value);
  const chosen = offered.findIndex(([id]) => id === chart.value);
  return (
    <>
      <div class="chart-head">
        <Tabs label="Chart" names={offered.map(([, name]) => name)} chosen={chosen} onChoose={choose} />
        {chart.value === "responses" ? <p>% of tasks that take longer than each time</p> : <Now />}
      </div>
      <div class="curves">
        {chart.value === "figures" ? (
          <div class="all-figures">
            {summary.value?.stats.map((stat) => (
              <StatFigure key={stat.name} stat={stat} />
            ))}
          </div>
        ) : chart.value === "responses" ? (
          <div class="canvas-box">
            <Canvas label="Response times" paint={paintResponses} />
          </div>
        ) : (
          <Gantt label="Curves over time" grab={grab}>
            <TimeCursor />
          </Gantt>
        )}
      </div>
    </>
  );
}

function Now() {
  return (
    <p class="now">
      <TypedTime />
      {frame.value?.stats.map(({ name, means, value }) => (
        <span key={name}>
          <Term means={means}>{name}</Term> <b>{value}</b>
        </span>
      ))}
    </p>
  );
}

function TypedTime() {
  const typed = useSignal<{ text: string; error?: string } | undefined>(undefined);
  const commit = (text: string) => {
    try {
      setTime(readNumber(text));
      typed.value = undefined;
    } catch (error) {
      typed.value = { text, error: messageOf(error) };
    }
  };
  // A wrong time holds only until the clock moves.
  useEffect(() => {
    typed.value = undefined;
  }, [time.value]);
  return (
    <label>
      Time{" "}
      <input
        type="text"
        inputMode="decimal"
        value={
          typed.value?.text ?? time.value.toFixed(Math.max(0, 3 - Math.floor(Math.log10(horizon.value))))
        }
        aria-invalid={typed.value?.error !== undefined}
        title={typed.value?.error}
        onInput={(event) => {
          typed.value = { text: event.currentTarget.value };
        }}
        onChange={(event) => commit(event.currentTarget.value)}
      />
    </label>
  );
}

export function Headlines() {
  const run = summary.value;
  return (
    <div class="figures headlines">
      {run?.stats.slice(0, HEADLINES).map((stat) => (
        <StatFigure key={stat.name} stat={stat} />
      ))}
      <Warning />
    </div>
  );
}
