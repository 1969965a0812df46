import { isSimulation } from "../app/choice";
import type { Sentence } from "../app/core";
import { frame, isRanking } from "../app/cursor";
import { goToPhase, isPlaying } from "../app/player";
import { isStale, summary } from "../app/solving";
import { CandidateTable } from "./CandidateTable";
import { Course } from "./Course";
import { decimalOf } from "./decimal";
import { Tabs } from "./Tabs";

export function Words({ sentence }: { sentence: Sentence }) {
  return (
    <>
      {sentence.map(({ text, strong }) =>
        strong ? <strong data-decimal={decimalOf(text)}>{text}</strong> : text,
      )}
    </>
  );
}

export function WhyCard() {
  const [explanation, phase] = [frame.value?.explanation, summary.value?.phase];
  return (
    <section
      class="card why"
      aria-label="Why this step"
      data-stale={isStale.value}
      style={{
        "--rows": Math.max(isSimulation.value ? 0 : (summary.value?.steps ?? 0), summary.value?.rows ?? 0),
      }}
    >
      {phase && (
        <Tabs
          label="Phase"
          names={phase.leadsOn ? [`1. ${phase.name}`, `2. ${phase.then}`] : [phase.name, phase.then]}
          chosen={isRanking.value ? 0 : 1}
          onChoose={(at) => goToPhase(at === 0)}
        />
      )}
      <div class="words" aria-live={isPlaying.value ? "off" : "polite"} aria-atomic="true">
        {frame.value?.causes && (
          <p class="causes" role="status">
            <Words sentence={frame.value.causes} />
          </p>
        )}
        {explanation ? (
          <>
            <p class="sentence">
              <Words sentence={explanation.sentence} />
            </p>
            {explanation.ties.map((tie) => (
              <p class="remark">
                <span class="badge">Tie</span> <Words sentence={tie} />
              </p>
            ))}
            {explanation.remarks.map((remark) => (
              <p class="remark">
                <Words sentence={remark} />
              </p>
            ))}
          </>
        ) : (
          <BeforeFirstStep />
        )}
      </div>
      <div class="evidence">
        {explanation && (
          <div class="candidates">
            <CandidateTable table={explanation.table} />
          </div>
        )}
        {frame.value?.hasCourse && <Course />}
      </div>
    </section>
  );
}

function BeforeFirstStep() {
  const run = summary.value;
  if (!run) return <p class="remark">The reasons appear once the run has finished.</p>;
  return (
    <>
      <p class="sentence">
        <Words sentence={run.opening} />
      </p>
      {run.steps > 0 && run.ending && (
        <p class="remark">
          <Words sentence={run.ending.boundReason} />
        </p>
      )}
    </>
  );
}
