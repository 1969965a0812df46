/** Each lab's three columns. */
import type { ComponentChildren } from "preact";
import { algorithmId, isSearch, kind } from "../app/choice";
import type { Kind } from "../app/core";
import { PolicyRanking } from "../labs/balance/PolicyRanking";
import { Headlines, QueuePicture } from "../labs/balance/QueuePicture";
import { RunCard } from "../labs/balance/RunCard";
import { CubePicture, Occupancy } from "../labs/cube/CubePicture";
import { CubeSize } from "../labs/cube/CubeSize";
import { NotationSwitch } from "../labs/cube/NotationSwitch";
import { GraphPanel } from "../labs/graph/GraphPanel";
import { GraphSchedule } from "../labs/graph/GraphSchedule";
import { AlgorithmCard } from "../widgets/AlgorithmCard";
import { Gantt } from "../widgets/Gantt";
import { ImbalanceCard } from "../widgets/ImbalanceCard";
import { ProblemCard } from "../widgets/ProblemCard";
import { RankingCard } from "../widgets/RankingCard";
import { ScheduleCard } from "../widgets/ScheduleCard";
import { SearchCard } from "../widgets/SearchCard";
import { WhyCard } from "../widgets/WhyCard";

interface Layout {
  aboveTable?: ComponentChildren;
  belowProblem?: ComponentChildren;
  schedule: ComponentChildren;
  belowAlgorithm: ComponentChildren;
}

const Results = () => (
  <>
    <RankingCard />
    {isSearch(algorithmId.value) ? <SearchCard /> : <ImbalanceCard />}
  </>
);

const LAYOUTS: Record<Kind, () => Layout> = {
  bag: () => ({
    schedule: <ScheduleCard picture={<Gantt />} />,
    belowAlgorithm: <Results />,
  }),
  graph: () => ({ aboveTable: <GraphPanel />, schedule: <GraphSchedule />, belowAlgorithm: <Results /> }),
  cube: () => ({
    aboveTable: <CubeSize />,
    belowProblem: <ImbalanceCard />,
    schedule: <ScheduleCard picture={<CubePicture />} tool={<NotationSwitch />} caption={<Occupancy />} />,
    belowAlgorithm: <RankingCard />,
  }),
  balance: () => ({
    belowProblem: <RunCard />,
    schedule: <ScheduleCard figures={<Headlines />} picture={<QueuePicture />} />,
    belowAlgorithm: <PolicyRanking />,
  }),
};

export function StepThrough() {
  const { aboveTable, belowProblem, schedule, belowAlgorithm } = LAYOUTS[kind.value]();
  return (
    <main class="columns" data-lab={kind.value}>
      <div class="column">
        <ProblemCard>{aboveTable}</ProblemCard>
        {belowProblem}
      </div>
      <div class="column">
        {schedule}
        <WhyCard />
      </div>
      <div class="column">
        <AlgorithmCard />
        {belowAlgorithm}
      </div>
    </main>
  );
}
