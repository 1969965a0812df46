import { labPage } from "../app/labPage";
import { ProblemCard } from "../widgets/ProblemCard";

/** The problem with its lab's own controls. */
export function ProblemColumn() {
  const { Controls, UnderProblem } = labPage.value;
  return (
    <div class="column">
      <ProblemCard>{Controls && <Controls />}</ProblemCard>
      {UnderProblem && <UnderProblem />}
    </div>
  );
}
