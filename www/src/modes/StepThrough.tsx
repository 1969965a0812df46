import { ProblemCard } from "../labs/bag/ProblemCard";
import { AlgorithmCard } from "../widgets/AlgorithmCard";
import { ImbalanceCard } from "../widgets/ImbalanceCard";
import { RankingCard } from "../widgets/RankingCard";
import { ScheduleCard } from "../widgets/ScheduleCard";
import { WhyCard } from "../widgets/WhyCard";

export function StepThrough() {
  return (
    <main class="columns">
      <div class="column">
        <ProblemCard />
      </div>
      <div class="column">
        <ScheduleCard />
        <WhyCard />
      </div>
      <div class="column">
        <AlgorithmCard />
        <RankingCard />
        <ImbalanceCard />
      </div>
    </main>
  );
}
