import { lab } from "../app/choice";
import type { Metric } from "../app/core";
import { isRanking, snapshot, step, stepName, steps } from "../app/cursor";
import { type Change, objective, ranking, resume, shownRun, status, summary } from "../app/solving";
import { Distance } from "./Distance";
import { Dropdown } from "./Dropdown";
import { decimalOf } from "./decimal";
import { Term } from "./Tooltip";
import { RefusedChanges } from "./whatif/Changes";

export function MetricFigure({ metric, isSoFar }: { metric: Metric; isSoFar?: boolean }) {
  const { name, meaning, text, margin } = metric;
  return (
    <div class="figure">
      <Term means={meaning}>{isSoFar ? `${name} now` : name}</Term>
      <output aria-label={name} aria-live="off" data-decimal={isSoFar ? undefined : decimalOf(text)}>
        {text}
        {margin && <small> {margin}</small>}
      </output>
    </div>
  );
}

/** The leading figure so far, and how the finished run compares with the best there can be. */
export function Headline() {
  const now = snapshot.value;
  const run = summary.value;
  const lead = now?.metrics[0];
  const end = run?.ending;
  const isStopped = status.value.type === "ready" && status.value.isStopped;
  const last = end?.makespan ?? run?.metrics[0]?.text;
  const change = shownRun.value?.moves && shownRun.value.change;
  const isEarly = last && (isRanking.value || step.value < steps.value || end?.verdict.type === "unknown");
  return (
    <div
      class="figures"
      data-long={(last?.length ?? 0) > 6}
      style={{ "--digits": Math.min(last?.length ?? 0, 9) }}
    >
      {lead && (isEarly || !change) && <MetricFigure metric={lead} isSoFar={Boolean(isEarly)} />}
      {lead && change && <BeforeAndAfter metric={lead} change={change} isEarly={Boolean(isEarly)} />}
      {last && !change && (isEarly || isStopped) && (
        <div class="figure">
          <Term
            means={
              isStopped
                ? "The best that was found before the search was stopped."
                : `The ${lead?.name.toLowerCase()} once the run has finished.`
            }
          >
            {isStopped ? "stopped at" : "at the end"}
          </Term>
          <b data-decimal={decimalOf(last)}>{last}</b>
        </div>
      )}
      {last && objective.value > 0 && !change ? <Objective /> : end && <Distance ending={end} />}
      {end?.actual && <MetricFigure metric={end.actual} />}
      {isStopped && (
        <button type="button" class="link" onClick={resume}>
          Continue
        </button>
      )}
      <RefusedChanges />
    </div>
  );
}

function BeforeAndAfter({ metric, change, isEarly }: { metric: Metric; change: Change; isEarly: boolean }) {
  const { before, after, ratio } = change;
  return (
    <div class="figure" data-better={ratio === 1 ? undefined : ratio < 1}>
      <Term
        means={`The algorithm’s own ${metric.name.toLowerCase()} is ${before}. With your changes it is ${after}.`}
      >
        {isEarly ? "at the end" : metric.name}
      </Term>
      <s>{before}</s> <span>→</span>{" "}
      {isEarly ? (
        <b>{after}</b>
      ) : (
        <output aria-label={metric.name} aria-live="off">
          {after}
        </output>
      )}
    </div>
  );
}

/** Where the user ranks by another figure, the verdict is about that one. */
function Objective() {
  const own = ranking.value.find(({ id }) => id === summary.value?.algorithm);
  return !own?.result ? null : (
    <p class="distance" data-optimal={own.optimal}>
      {lab.value.objectives[objective.value]?.name}
      {own.planned && ", as planned"} <b>{own.result}</b>
      {own.optimal && ", optimal"}
    </p>
  );
}

export function MoreMetrics() {
  const parts = [
    [
      step.value ? `After ${stepName.value.toLowerCase()} ${step.value}` : "At the start",
      snapshot.value?.metrics.slice(1),
    ],
    ["When finished", summary.value?.metrics],
  ] as const;
  return (
    <Dropdown label="More metrics" class="quiet">
      {parts.map(
        ([heading, metrics = []]) =>
          metrics.length > 0 && (
            <div key={heading} class="more-figures">
              <h3>{heading}</h3>
              {metrics.map((metric) => (
                <MetricFigure key={metric.key} metric={metric} />
              ))}
            </div>
          ),
      )}
    </Dropdown>
  );
}
