import type { Sentence } from "../app/core";
import { frame, isPlaying } from "../app/player";
import { isStale, summary } from "../app/solving";
import { CandidateTable } from "./CandidateTable";

function Words({ sentence }: { sentence: Sentence }) {
  return <>{sentence.map(({ text, strong }) => (strong ? <strong>{text}</strong> : text))}</>;
}

export function WhyCard() {
  const explanation = frame.value?.explanation;
  return (
    <section
      class="card why"
      aria-label="Why this step"
      data-stale={isStale.value}
      style={{ "--rows": Math.max(summary.value?.steps ?? 0, summary.value?.rows ?? 0) }}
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
  if (run.steps === 0)
    return <p class="sentence">There is nothing to schedule yet. Add a row, or open a file.</p>;
  return (
    <>
      <p class="sentence">Nothing is decided yet. Step forward, or press Play.</p>
      <p class="remark">
        <Words sentence={run.boundReason} />
      </p>
    </>
  );
}
