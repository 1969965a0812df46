/** Each lab's three columns. */

import type { ComponentChildren } from "preact";
import { algorithmId, isSearch, kind } from "../app/choice";
import type { Kind } from "../app/core";
import { PolicyRanking } from "../labs/balance/PolicyRanking";
import { Headlines, QueuePicture } from "../labs/balance/QueuePicture";
import { CubePicture, Occupancy } from "../labs/cube/CubePicture";
import { NotationSwitch } from "../labs/cube/NotationSwitch";
import { GraphSchedule } from "../labs/graph/GraphSchedule";
import { AlgorithmCard } from "../widgets/AlgorithmCard";
import { Gantt } from "../widgets/Gantt";
import { ImbalanceCard } from "../widgets/ImbalanceCard";
import { RankingCard } from "../widgets/RankingCard";
import { ScheduleCard } from "../widgets/ScheduleCard";
import { SearchCard } from "../widgets/SearchCard";
import { WhyCard } from "../widgets/WhyCard";
import { ProblemColumn } from "./ProblemColumn";

interface Layout {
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
  graph: () => ({ schedule: <GraphSchedule />, belowAlgorithm: <Results /> }),
  cube: () => ({
    belowProblem: <ImbalanceCard />,
    schedule: <ScheduleCard picture={<CubePicture />} tool={<NotationSwitch />} caption={<Occupancy />} />,
    belowAlgorithm: <RankingCard />,
  }),
  balance: () => ({
    schedule: <ScheduleCard figures={<Headlines />} picture={<QueuePicture />} />,
    belowAlgorithm: <PolicyRanking />,
  }),
};

export function StepThrough() {
  const { belowProblem, schedule, belowAlgorithm } = LAYOUTS[kind.value]();
  return (
    <main class="columns" data-lab={kind.value}>
      <ProblemColumn>{belowProblem}</ProblemColumn>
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
