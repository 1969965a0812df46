/** The review: its curve, and what one mistake cost. */

import { batch, useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { Forced, Review } from "../../app/core";
import { isRanking, step } from "../../app/cursor";
import { isFocused } from "../../app/lessonPlace";
import { mode } from "../../app/mode";
import { showOptimal } from "../../app/optimal";
import { goTo, last } from "../../app/player";
import { outline } from "../../app/problem";
import { reviewed } from "../../app/review";
import { takeOver, wantReview } from "../../app/whatIf";
import { IconButton } from "../IconButton";
import { Term } from "../Tooltip";
import { Words } from "../Words";
import { isLevel, ReviewCurve } from "./ReviewCurve";
import { TakeOverForm } from "./TakeOverForm";

const MEANING =
  "The shortest makespan of any schedule that keeps the steps made so far. A step at which it rises is a mistake.";

export function ReviewPanel() {
  const { review, refusal, isOutdated } = reviewed.value;
  return (
    <section class="review" aria-label="Review" aria-busy={isOutdated}>
      <div class="tile-head">
        <h2>
          <Term means={MEANING}>Best {outline.value.hasOverruns && "planned "}makespan still possible</Term>
        </h2>
        <OptimalSchedule />
        <TakeOverForm />
        {!isFocused.value && (
          <IconButton icon={X} label="Close the review" onClick={() => wantReview(false)} />
        )}
      </div>
      {review ? (
        <Findings review={review} isOutdated={isOutdated} />
      ) : (
        <p class="remark" role="status">
          {refusal ?? "The exact search is at work."}
        </p>
      )}
    </section>
  );
}

function OptimalSchedule() {
  return (
    showOptimal.value && (
      <button type="button" class="quiet optimal-schedule" onClick={showOptimal.value}>
        Show an optimal schedule
      </button>
    )
  );
}

function tryMove(move: Forced) {
  batch(() => {
    takeOver(move);
    last();
  });
}

function Findings({ review: { steps, verdict }, isOutdated }: { review: Review; isOutdated: boolean }) {
  // A schedule that was built by hand has no player, so the panel keeps its own place.
  const picked = useSignal(0);
  const hasPlayer = mode.value === "step";
  const current = !hasPlayer ? picked.value : isRanking.value ? 0 : step.value;
  const pick = (at: number) =>
    batch(() => {
      picked.value = at;
      if (!hasPlayer) return;
      last();
      goTo(at);
    });
  const mistakes = steps.flatMap(({ mistake }, at) => (mistake ? [{ ...mistake, at }] : []));
  const shown = mistakes.find(({ at }) => at === current) ?? mistakes[0];
  const following = mistakes.find(({ at }) => shown && at > shown.at) ?? mistakes[0];
  const better = shown?.better;
  return (
    <div class="findings" data-outdated={isOutdated} data-level={isLevel(steps)}>
      <ReviewCurve steps={steps} current={current} onPick={pick} />
      <div class="review-words">
        <div class="review-sentences" aria-live="polite">
          {shown && (
            <p class="mistake">
              <Words sentence={shown.sentence} />
            </p>
          )}
          <p class={shown ? "remark" : undefined}>
            <Words sentence={verdict} />
          </p>
        </div>
        <div class="buttons">
          {better && (
            <button type="button" class="primary" disabled={isOutdated} onClick={() => tryMove(better)}>
              {shown.isBest ? "Try the best move" : "Try a better move"}
            </button>
          )}
          {following && following !== shown && (
            <button type="button" onClick={() => pick(following.at)}>
              Next mistake
            </button>
          )}
        </div>
      </div>
    </div>
  );
}
