import { kind } from "../app/choice";
import { CubePicture, Occupancy } from "../labs/cube/CubePicture";
import { CubeSize } from "../labs/cube/CubeSize";
import { NotationSwitch } from "../labs/cube/NotationSwitch";
import { AlgorithmCard } from "../widgets/AlgorithmCard";
import { Gantt } from "../widgets/Gantt";
import { ImbalanceCard } from "../widgets/ImbalanceCard";
import { ProblemCard } from "../widgets/ProblemCard";
import { RankingCard } from "../widgets/RankingCard";
import { ScheduleCard } from "../widgets/ScheduleCard";
import { WhyCard } from "../widgets/WhyCard";

export function StepThrough() {
  const isCube = kind.value === "cube";
  return (
    <main class="columns" data-lab={kind.value}>
      <div class="column">
        <ProblemCard>{isCube && <CubeSize />}</ProblemCard>
        {isCube && <ImbalanceCard />}
      </div>
      <div class="column">
        {isCube ? (
          <ScheduleCard picture={<CubePicture />} tool={<NotationSwitch />} caption={<Occupancy />} />
        ) : (
          <ScheduleCard picture={<Gantt />} />
        )}
        <WhyCard />
      </div>
      <div class="column">
        <AlgorithmCard />
        <RankingCard />
        {!isCube && <ImbalanceCard />}
      </div>
    </main>
  );
}
