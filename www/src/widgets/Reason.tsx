/** Why the step was made: its sentence, and the table behind that. */

import { isSimulation } from "../app/choice";
import { snapshot } from "../app/cursor";
import { labPage } from "../app/labPage";
import { isPlaying } from "../app/player";
import { isReviewing } from "../app/review";
import { isStale, summary } from "../app/solving";
import { CandidateTable } from "./CandidateTable";
import { Course } from "./Course";
import { Words } from "./Words";
import { ReviewPanel } from "./whatif/ReviewPanel";

export function WhyCard() {
  const share = isReviewing.value ? undefined : labPage.value.reasonShare?.();
  return (
    <section
      class="card why"
      aria-label="Why this step"
      data-stale={isStale.value}
      data-beside={share !== undefined}
      style={{
        "--reason-share": share,
        "--rows": Math.max(isSimulation.value ? 0 : (summary.value?.steps ?? 0), summary.value?.rows ?? 0),
      }}
    >
      <Sentences />
      <Evidence />
    </section>
  );
}

/** The sentence alone, for a slide or a lesson. */
export function Reason() {
  return (
    <section class="stage-words" aria-label="Why this step" data-stale={isStale.value}>
      <Sentences />
    </section>
  );
}

export function Evidence() {
  const explanation = snapshot.value?.explanation;
  if (isReviewing.value)
    return (
      <div class="evidence">
        <ReviewPanel />
      </div>
    );
  return (
    <div class="evidence">
      {explanation && (
        <div class="candidates">
          <CandidateTable table={explanation.table} />
        </div>
      )}
      {snapshot.value?.hasCourse && <Course />}
    </div>
  );
}

function Sentences() {
  const explanation = snapshot.value?.explanation;
  return (
    <div class="words" aria-live={isPlaying.value ? "off" : "polite"} aria-atomic="true">
      {snapshot.value?.causes && (
        <p class="causes" role="status">
          <Words sentence={snapshot.value.causes} />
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
