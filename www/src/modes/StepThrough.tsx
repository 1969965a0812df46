import { offered } from "../app/framing";
import { labPage } from "../app/labPage";
import { AlgorithmCard } from "../widgets/AlgorithmCard";
import { AlgorithmMenu } from "../widgets/AlgorithmMenu";
import { Headline, MoreMetrics } from "../widgets/Metrics";
import { RankingCard } from "../widgets/RankingCard";
import { WhyCard } from "../widgets/Reason";
import { Stage } from "../widgets/Stage";
import { Workbench } from "./Workbench";

export function StepThrough() {
  const { Headline: OwnHeadline = Headline, Ranking = RankingCard } = labPage.value;
  return (
    <Workbench side={<Ranking />}>
      <Stage>
        <AlgorithmMenu among={offered.value} />
        <OwnHeadline />
        <MoreMetrics />
      </Stage>
      <WhyCard />
      <AlgorithmCard />
    </Workbench>
  );
}
