import type { Sentence } from "../app/core";
import { frame, isSimulation } from "../app/cursor";
import { isPlaying } from "../app/player";
import { isStale, summary } from "../app/solving";
import { CandidateTable } from "./CandidateTable";

export function Words({ sentence }: { sentence: Sentence }) {
  return <>{sentence.map(({ text, strong }) => (strong ? <strong>{text}</strong> : text))}</>;
}

export function WhyCard() {
  const explanation = frame.value?.explanation;
  return (
    <section
      class="card why"
      aria-label="Why this step"
      data-stale={isStale.value}
      style={{
        "--rows": Math.max(isSimulation.value ? 0 : (summary.value?.steps ?? 0), summary.value?.rows ?? 0),
      }}
    >
      <h2>Why this step</h2>
      <div class="words" aria-live={isPlaying.value ? "off" : "polite"} aria-atomic="true">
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
      {explanation && <CandidateTable table={explanation.table} />}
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
