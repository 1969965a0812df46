/** How far the run is from the optimum. It leads to whatever can be done about that, if anything can. */

import { type Ending, textOf } from "../app/core";
import { showOptimal } from "../app/optimal";
import { canReviewRun } from "../app/review";
import { ranking, summary } from "../app/solving";
import { canTakeOver } from "../app/takingOver";
import { isReviewWanted, wantReview } from "../app/whatIf";
import { Command, Dropdown } from "./Dropdown";
import { defining, Term } from "./Tooltip";
import { TakeOverForm } from "./whatif/TakeOverForm";

export function Distance({ ending: { verdict, boundReason } }: { ending: Ending }) {
  if (verdict.type !== "optimal" && verdict.type !== "above") return null;
  const model = ranking.value.find(({ id }) => id === summary.value?.algorithm)?.model;
  const among = model ? `the schedules that are ranked under “${model}”` : "schedules like this one";
  return (
    <div class="distance" data-optimal={verdict.type === "optimal"}>
      <Verdict
        words={verdict.type === "optimal" ? "optimal" : verdict.words}
        meaning={`The distance is measured from a proved bound, among ${among}. ${textOf(boundReason)}`}
      />
    </div>
  );
}

function Verdict({ words, meaning }: { words: string; meaning: string }) {
  if (canReviewRun.value)
    return (
      <button
        type="button"
        class="link verdict-link"
        aria-expanded={isReviewWanted.value}
        {...defining(`Click to review the run, step by step. ${meaning}`)}
        onClick={() => wantReview(!isReviewWanted.value)}
      >
        {words}
      </button>
    );
  if (!showOptimal.value && !canTakeOver.value) return <Term means={meaning}>{words}</Term>;
  return (
    <Dropdown label={words} class="link verdict-link">
      <p class="remark">{meaning}</p>
      {showOptimal.value && (
        <Command
          name="Show an optimal schedule"
          detail="Another algorithm finds it"
          run={showOptimal.value}
        />
      )}
      <TakeOverForm />
    </Dropdown>
  );
}
