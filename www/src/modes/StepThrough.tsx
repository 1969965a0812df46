import { labPage } from "../app/labPage";
import { AlgorithmCard } from "../widgets/AlgorithmCard";
import { WhyCard } from "../widgets/WhyCard";
import { ProblemColumn } from "./ProblemColumn";

export function StepThrough() {
  const { kind, Schedule, Results } = labPage.value;
  return (
    <main class="columns stepping" data-lab={kind}>
      <ProblemColumn />
      <div class="column joined">
        <Schedule />
        <WhyCard />
      </div>
      <div class="column results">
        <AlgorithmCard />
        <Results />
      </div>
    </main>
  );
}
