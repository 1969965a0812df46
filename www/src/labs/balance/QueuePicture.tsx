/** The queues at the cursor, and under them a chart of the whole run. */

import { computed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { rounded, setTime } from "../../app/clock";
import { messageOf, readNumber } from "../../app/core";
import { horizon, snapshot, time } from "../../app/cursor";
import { mode } from "../../app/mode";
import { options, setOption } from "../../app/options";
import { summary } from "../../app/solving";
import { viewport } from "../../app/viewport";
import { type Drag, Gantt, pixelOf, timeAt } from "../../widgets/Gantt";
import { MetricFigure } from "../../widgets/Metrics";
import { RunPicture } from "../../widgets/Picture";
import { Tabs } from "../../widgets/Tabs";
import { TimeCursor } from "../../widgets/Time";
import { Term } from "../../widgets/Tooltip";

export const CHARTS: [id: string, name: string][] = [
  ["imbalance", "Imbalance"],
  ["queues", "Queue lengths"],
  ["responses", "Response times"],
  ["figures", "Metrics"],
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

export function Queues() {
  return <RunPicture picture="diagram" label="Queues at the time cursor" />;
}

export function Curves() {
  const showsEveryPolicy = ([id]: (typeof CHARTS)[number]) => id === "imbalance" || id === "responses";
  const offered = CHARTS.filter(
    (each) => mode.value === "step" || showsEveryPolicy(each) || each[0] === chart.value,
  );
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
            {summary.value?.metrics.map((metric) => (
              <MetricFigure key={metric.key} metric={metric} />
            ))}
          </div>
        ) : chart.value === "responses" ? (
          <RunPicture picture="curve" label="Response times" />
        ) : (
          <Gantt
            picture="curve"
            label={chart.value === "queues" ? "Queue lengths over time" : "Load imbalance over time"}
            grab={grab}
          >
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
      {snapshot.value?.metrics.map(({ name, meaning, text }) => (
        <span key={name}>
          <Term means={meaning}>{name}</Term> <b>{text}</b>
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
      {run?.metrics.slice(0, HEADLINES).map((metric) => (
        <MetricFigure key={metric.key} metric={metric} />
      ))}
    </div>
  );
}
