import type { ComponentChildren } from "preact";
import { labPage } from "../app/labPage";
import { ProblemCard } from "../widgets/ProblemCard";

/** The problem with its lab's own controls. The children go below it. */
export function ProblemColumn({ children }: { children?: ComponentChildren }) {
  const { Controls, UnderProblem } = labPage.value;
  return (
    <div class="column">
      <ProblemCard>{Controls && <Controls />}</ProblemCard>
      {UnderProblem && <UnderProblem />}
      {children}
    </div>
  );
}
