import { lab } from "../app/choice";
import type { Ending, Stat } from "../app/core";
import { textOf } from "../app/core";
import { frame, isRanking, step, stepName, steps } from "../app/cursor";
import { showFinished } from "../app/player";
import { objective, ranking, resume, status, summary } from "../app/solving";
import { Dropdown } from "./Dropdown";
import { decimalOf } from "./decimal";
import { Term } from "./Tooltip";

export function StatFigure({
  stat: { name, means, value, margin },
  isSoFar,
}: {
  stat: Stat;
  isSoFar?: boolean;
}) {
  return (
    <div class="figure">
      <Term means={means}>{isSoFar ? "So far" : name}</Term>
      <output aria-label={name} aria-live="off" data-decimal={isSoFar ? undefined : decimalOf(value)}>
        {value}
        {margin && <small> {margin}</small>}
      </output>
    </div>
  );
}

/** The leading figure so far, and how the finished run compares with the best there can be. */
export function Figures() {
  const [now, run] = [frame.value, summary.value];
  const [lead, end] = [now?.stats[0], run?.ending];
  const isStopped = status.value.type === "ready" && status.value.isStopped;
  const last = end?.makespan ?? run?.result ?? undefined;
  const isEarly = last && (isRanking.value || step.value < steps.value || end?.verdict.type === "unknown");
  return (
    <div
      class="figures"
      data-long={(last?.length ?? 0) > 6}
      style={{ "--digits": Math.min(last?.length ?? 0, 9) }}
    >
      {lead && <StatFigure stat={lead} isSoFar={Boolean(isEarly)} />}
      {last && (isEarly || isStopped) && (
        <div class="figure">
          <Term
            means={
              isStopped
                ? "The best that was found before the search was stopped."
                : `The ${lead?.name.toLowerCase()} once the run has finished.`
            }
          >
            {isStopped ? "stopped at" : `${end ? "" : "final "}${lead?.name.toLowerCase()}`}
          </Term>
          <b data-decimal={decimalOf(last)}>{last}</b>
        </div>
      )}
      {last && objective.value > 0 ? <Objective /> : end && <Distance ending={end} />}
      {isStopped && (
        <button type="button" class="link" onClick={resume}>
          Continue
        </button>
      )}
    </div>
  );
}

/** Where the user ranks by another figure, the verdict is about that one. */
function Objective() {
  const own = ranking.value.find(({ id }) => id === summary.value?.algorithm);
  return !own?.result ? null : (
    <p class="distance" data-optimal={own.optimal}>
      {lab.value.objectives[objective.value]?.name} <b>{own.result}</b>
      {own.optimal && ", optimal"}
    </p>
  );
}

function Distance({ ending: { verdict, optimalBy, boundReason } }: { ending: Ending }) {
  const model = ranking.value.find(({ id }) => id === summary.value?.algorithm)?.model;
  if (verdict.type !== "optimal" && verdict.type !== "above") return null;
  return (
    <p class="distance" data-optimal={verdict.type === "optimal"}>
      <Term
        means={`Measured from a proved bound, among schedules ${model?.toLowerCase() ?? "like this one"}. ${textOf(boundReason)}`}
      >
        {verdict.type === "optimal"
          ? "optimal"
          : `${verdict.exactly ?? `at most ${verdict.atMost}`} above optimal`}
      </Term>{" "}
      {optimalBy && (
        <button
          type="button"
          class="link"
          title="Show the optimal schedule"
          onClick={() => showFinished(optimalBy)}
        >
          see it
        </button>
      )}
    </p>
  );
}

export function MoreFigures() {
  const parts = [
    [
      step.value ? `After ${stepName.value.toLowerCase()} ${step.value}` : "At the start",
      frame.value?.stats.slice(1),
    ],
    ["When finished", summary.value?.stats],
  ] as const;
  return (
    <Dropdown label="More figures" class="quiet">
      {parts.map(
        ([heading, stats = []]) =>
          stats.length > 0 && (
            <div key={heading} class="more-figures">
              <h3>{heading}</h3>
              {stats.map((stat) => (
                <StatFigure key={stat.name} stat={stat} />
              ))}
            </div>
          ),
      )}
    </Dropdown>
  );
}
