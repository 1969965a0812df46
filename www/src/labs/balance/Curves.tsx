/** The charts of the whole run, and its headline metrics. */

import { computed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { algorithmId, overlays } from "../../app/choice";
import { rounded, setTime } from "../../app/clock";
import { messageOf, readNumber } from "../../app/core";
import { horizon, snapshot, time } from "../../app/cursor";
import { mode } from "../../app/mode";
import { options, setOption } from "../../app/options";
import { isFigure } from "../../app/parts";
import { runName, summary, view } from "../../app/solving";
import { viewport } from "../../app/viewport";
import { Dropdown } from "../../widgets/Dropdown";
import { type Drag, Gantt, pixelOf, timeAt } from "../../widgets/Gantt";
import { Menu } from "../../widgets/Menu";
import { MetricFigure } from "../../widgets/Metrics";
import { RunPicture } from "../../widgets/Picture";
import { TimeCursor } from "../../widgets/Time";
import { Term } from "../../widgets/Tooltip";
import { EventHandles } from "./EventHandles";

export const CHARTS: [id: string, name: string][] = [
  ["imbalance", "Imbalance"],
  ["queues", "Queue lengths"],
  ["responses", "Response times"],
  ["figures", "Metrics"],
];
export const chart = computed(() => options.value.chart ?? "imbalance");
const REACH_PX = 7;
/** How many of the run's figures stand above the picture. */
const HEADLINES = 2;

function grab(x: number): Drag | undefined {
  const isOnCursor = Math.abs(pixelOf(time.value) - x) <= REACH_PX;
  if (viewport.value.width < 1 && !isOnCursor) return undefined;
  const span = (horizon.value * viewport.value.width) / 10;
  return { resizes: isOnCursor, startsAtOnce: true, move: (to) => setTime(rounded(timeAt(to), span)) };
}

const CAPTIONS: Record<string, string> = {
  imbalance: "Load imbalance, smoothed",
  queues: "Queue lengths, smoothed",
  responses: "This percentage of the tasks takes longer than each time.",
  figures: "Metrics",
};

/** In the workspace these stand in the View menu. A figure has none, and so shows them itself. */
export function ChartTools() {
  const showsEveryPolicy = ([id]: (typeof CHARTS)[number]) => id === "imbalance" || id === "responses";
  const offered = CHARTS.filter(
    (each) => mode.value === "step" || showsEveryPolicy(each) || each[0] === chart.value,
  );
  return (
    <>
      <Menu label="Chart" value={chart.value} options={offered} onPick={(id) => setOption("chart", id)} />
      <TypedTime />
    </>
  );
}

export function Curves() {
  return (
    <>
      <div class="chart-head">
        <p>{CAPTIONS[chart.value]}</p>
        {chart.value !== "responses" && <Now />}
        {isFigure.value && (
          <Dropdown label="Chart" class="quiet">
            <ChartTools />
          </Dropdown>
        )}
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
            <EventHandles />
          </Gantt>
        )}
      </div>
    </>
  );
}

const shownTime = () => time.value.toFixed(Math.max(0, 3 - Math.floor(Math.log10(horizon.value))));

const firstLabel = computed(() => view.value?.comparison()?.labels[0]);

/** The metrics are of one policy, which is named wherever the chart has others too. */
function Now() {
  const isComparing = mode.value === "compare";
  const hasOthers = isComparing || overlays.value.some((id) => id !== algorithmId.value);
  const owner = isComparing ? firstLabel.value : runName.value;
  return (
    <p class="now">
      <span>
        Time <b>{shownTime()}</b>
      </span>
      {hasOthers && owner && <strong>{owner}:</strong>}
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
    <label class="field typed-time">
      <span>Time</span>
      <input
        type="text"
        inputMode="decimal"
        value={typed.value?.text ?? shownTime()}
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
