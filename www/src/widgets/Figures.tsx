import type { ComponentChildren } from "preact";
import type { Stat, Verdict } from "../app/core";
import { textOf } from "../app/core";
import { frame, stepName } from "../app/cursor";

import { showFinished } from "../app/player";
import { ranking, resume, status, summary } from "../app/solving";
import { Term } from "./Tooltip";

interface Props {
  name: string;
  means: string;
  children: ComponentChildren;
}

function Figure({ name, means, children }: Props) {
  return (
    <div class="figure">
      <Term means={means}>{name}</Term>
      {children}
    </div>
  );
}

export function StatFigure({ stat: { name, means, value, margin } }: { stat: Stat }) {
  return (
    <Figure name={name} means={means}>
      <output aria-label={name} aria-live="off">
        {value}
        {margin && <small> {margin}</small>}
      </output>
    </Figure>
  );
}

function Distance({ verdict }: { verdict: Verdict | undefined }) {
  if (verdict?.type === "optimal") return "optimal";

  if (verdict?.type !== "above") return "–";
  return (
    verdict.exactly ?? (
      <>
        <small>at most </small>
        {verdict.atMost}
      </>
    )
  );
}

/** The figures so far, and apart from them those of the finished run. */
export function Figures() {
  const [now, run] = [frame.value, summary.value];
  const end = run?.ending;
  const boundReason = textOf(end?.boundReason);
  const [verdict, optimalBy] = [end?.verdict, end?.optimalBy];
  const isStopped = status.value.type === "ready" && status.value.isStopped;
  const model = ranking.value.find(({ id }) => id === run?.algorithm)?.model;
  const longest = Math.max(now?.stats[0]?.value.length ?? 0, end?.makespan.length ?? 0);
  return (
    <div class="figures" data-long={longest > 6}>
      <div class="figure-group">
        <h2>{now?.step ? `After ${stepName.value} ${now.step}` : "At the start"}</h2>
        {now?.stats.map((stat) => (
          <StatFigure key={stat.name} stat={stat} />
        ))}
      </div>
      <div class="figure-group">
        <h2>
          {isStopped ? (
            <>
              When stopped{" "}
              <button type="button" class="link" onClick={resume}>
                Continue
              </button>
            </>
          ) : (
            "When finished"
          )}
        </h2>
        <Figure name="Ends at" means="The makespan once every task is placed.">
          <b>{end?.makespan ?? "–"}</b>
        </Figure>
        <Figure
          name="Above optimal"
          means={`Measured from a proved bound, among schedules ${model?.toLowerCase() ?? "like this one"}. ${boundReason}`}
        >
          <b class={verdict?.type === "optimal" ? "good" : undefined}>
            <Distance verdict={verdict} />
            {optimalBy && (
              <button
                type="button"
                class="link"
                aria-label="Show the optimal schedule"
                title="Show the optimal schedule"
                onClick={() => showFinished(optimalBy)}
              >
                see it
              </button>
            )}
          </b>
        </Figure>
      </div>
    </div>
  );
}
