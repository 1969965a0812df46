/** Several algorithms on one problem. */

import { computed } from "@preact/signals";
import { isSimulation } from "../../app/choice";
import { setTime } from "../../app/clock";
import { frame, step, wantedStep, wantedTime } from "../../app/cursor";
import { labPage } from "../../app/labPage";
import { goTo } from "../../app/player";
import { isStale, summary, view } from "../../app/solving";
import { ScheduleCard } from "../../widgets/ScheduleCard";
import { SortedTable } from "../../widgets/SortedTable";
import { Warning } from "../../widgets/Warning";
import { Words } from "../../widgets/WhyCard";
import { ProblemColumn } from "../ProblemColumn";
import { Contenders } from "./Contenders";
import { Typical } from "./Typical";
import { Waits } from "./Waits";

const comparison = computed(() => frame.value && view.value?.comparison());

export function Compare() {
  const { kind, Compared } = labPage.value;
  const { labels, waits } = comparison.value ?? {};
  const lanes = { "--lanes": labels?.length ?? 2, "--lane-rows": Math.min(summary.value?.rows ?? 3, 16) };
  return (
    <main class="columns comparing" data-lab={kind} style={lanes}>
      <ProblemColumn />
      <div class="column">
        <ScheduleCard
          figures={<h2>{isSimulation.value ? "On the same arrivals" : "On one time axis"}</h2>}
          caption={<Warning />}
          picture={<Compared />}
        />
        <Reasons />
        <FigureTable />
      </div>
      <div class="column">
        <Contenders />
        {waits && labels && <Waits labels={labels} waits={waits} />}
        <Typical />
      </div>
    </main>
  );
}

/** The first difference, except while the user steps elsewhere. */
export function Reasons() {
  const { labels = [], reasons = [], difference } = comparison.value ?? {};
  const isElsewhere =
    wantedStep.value !== undefined &&
    wantedTime.value === undefined &&
    step.value > 0 &&
    (isSimulation.value || step.value !== difference?.step);
  const [title, shown] = isElsewhere
    ? ["Why this step", reasons]
    : ["Where they first differ", difference?.reasons ?? []];
  const jump = () =>
    typeof difference?.time === "number" ? setTime(difference.time) : goTo(difference?.step ?? 0);
  return (
    <section class="card reasons" aria-label={title} data-stale={isStale.value}>
      <div class="card-head">
        <h2>{title}</h2>
        {difference && (
          <button type="button" class="quiet" onClick={jump}>
            Go to the first difference, {difference.place}
          </button>
        )}
      </div>
      <dl aria-live="polite">
        {shown.map((sentence, at) => (
          <>
            <dt>{labels[at]}</dt>
            <dd>{sentence ? <Words sentence={sentence} /> : "It has finished."}</dd>
          </>
        ))}
      </dl>
      {!isElsewhere && difference?.endAlike && (
        <p class="remark">Only the order differs: they end with the same schedule.</p>
      )}
      {!isElsewhere && labels.length > 0 && !difference && (
        <p class="remark">
          {labels.length === 1
            ? "Tick another algorithm to compare it with."
            : "No step was found at which they differ."}
        </p>
      )}
    </section>
  );
}

export function FigureTable() {
  const { labels = [], models = [], headings = [], rows = [] } = comparison.value ?? {};
  return (
    <section class="card figure-table" data-part="figures" data-stale={isStale.value}>
      <SortedTable
        label="Figures"
        corner="When finished"
        headings={headings}
        rows={rows.map((cells, at) => ({ name: labels[at], group: models[at], cells }))}
      />
    </section>
  );
}
