import type { ComponentChildren } from "preact";
import { followsClock } from "../app/cursor";
import { labPage } from "../app/labPage";
import { lineup } from "../app/lineup";
import { mode } from "../app/mode";
import { outline } from "../app/problem";
import { isReviewing } from "../app/review";
import { ProblemCard } from "../widgets/ProblemCard";

interface Props {
  /** This stands in the side column, under the problem. */
  side?: ComponentChildren;
  /** These are the stage, the words under it, and anything that stands beside the words. */
  children: ComponentChildren;
}

/** The layout that Step through, Compare and Practise share, so that nothing jumps between them. */
export function Workbench({ side, children }: Props) {
  const { kind, UnderProblem } = labPage.value;
  const { source } = outline.value;
  return (
    <main
      class="workbench"
      data-mode={mode.value}
      data-lab={kind}
      data-clock={followsClock.value}
      data-review={isReviewing.value}
      style={{ "--lanes": lineup.value.length }}
      data-example={source !== null && source.type !== "link"}
    >
      <div class="column">
        <ProblemCard />
        {UnderProblem && <UnderProblem />}
        {side}
      </div>
      <div class="bench">{children}</div>
    </main>
  );
}
