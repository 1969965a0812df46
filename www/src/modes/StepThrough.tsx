import { labPage } from "../app/labPage";
import { AlgorithmCard } from "../widgets/AlgorithmCard";
import { WhyCard } from "../widgets/WhyCard";
import { ProblemColumn } from "./ProblemColumn";

export function StepThrough() {
  const { kind, Aside, Schedule, Results } = labPage.value;
  return (
    <main class="columns" data-lab={kind}>
      <ProblemColumn>{Aside && <Aside />}</ProblemColumn>
      <div class="column">
        <Schedule />
        <WhyCard />
      </div>
      <div class="column">
        <AlgorithmCard />
        <Results />
      </div>
    </main>
  );
}
