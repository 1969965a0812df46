import type { ComponentChildren } from "preact";
import type { Stat } from "../app/core";
import { frame, stepName } from "../app/cursor";
import { ranking, summary } from "../app/solving";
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

/** The figures so far, and apart from them those of the finished run. */
export function Figures() {
  const [now, run] = [frame.value, summary.value];
  const end = run?.ending;
  const boundReason = end?.boundReason.map((phrase) => phrase.text).join("") ?? "";
  const group = ranking.value.find(({ id }) => id === run?.algorithm)?.group;
  const isExact = end?.boundIsOptimum || ranking.value.some((each) => each.optimal && each.group === group);
  const gap = (isExact ? end?.gapExactly : end?.gapAtMost) ?? "–";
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
        <h2>When finished</h2>
        <Figure name="Ends at" means="The makespan once every task is placed.">
          <b>{end?.makespan ?? "–"}</b>
        </Figure>
        <Figure name="Above optimal" means={`Measured from a proved bound. ${boundReason}`}>
          <b class={gap === "optimal" ? "good" : undefined}>
            {gap.endsWith("%") && !isExact && <small>at most </small>}
            {gap}
          </b>
        </Figure>
      </div>
    </div>
  );
}
