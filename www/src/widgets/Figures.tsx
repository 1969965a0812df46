import type { ComponentChildren } from "preact";
import { frame } from "../app/player";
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

/** The figures so far, and apart from them those of the finished run. */
export function Figures() {
  const [now, end] = [frame.value, summary.value];
  const boundReason = end?.boundReason.map((phrase) => phrase.text).join("") ?? "";
  const group = ranking.value.find(({ id }) => id === end?.algorithm)?.group;
  const isExact = end?.boundIsOptimum || ranking.value.some((each) => each.optimal && each.group === group);
  const gap = (isExact ? end?.gap.exactly : end?.gap.atMost) ?? "–";
  const longest = Math.max(now?.makespan.length ?? 0, end?.makespan.length ?? 0);
  return (
    <div class="figures" data-long={longest > 6}>
      <div class="figure-group">
        <h2>{now?.step ? `After ${end?.stepName} ${now.step}` : "At the start"}</h2>
        <Figure name="Makespan" means="When the last of the tasks placed so far ends.">
          <output aria-label="Makespan" aria-live="off">
            {now?.makespan ?? "–"}
          </output>
        </Figure>
        <Figure
          name="Utilisation"
          means="The share of the machines’ time, up to the makespan, that goes to tasks."
        >
          <b>{now?.utilisation ?? "–"}</b>
        </Figure>
        {now && (
          <Figure name={now.extra.name} means={now.extra.means}>
            <b>{now.extra.value}</b>
          </Figure>
        )}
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
