import { algorithm } from "../app/choice";
import { offered } from "../app/framing";
import { labPage } from "../app/labPage";
import { isReviewing } from "../app/review";
import { AlgorithmCard } from "../widgets/AlgorithmCard";
import { AlgorithmMenu } from "../widgets/AlgorithmMenu";
import { Headline, MoreMetrics } from "../widgets/Metrics";
import { RankingCard } from "../widgets/RankingCard";
import { WhyCard } from "../widgets/Reason";
import { Stage } from "../widgets/Stage";
import { Workbench } from "./Workbench";

export function StepThrough() {
  const { Headline: OwnHeadline = Headline, Ranking = RankingCard } = labPage.value;
  // A typed rule's editor needs a column of its own. Pseudocode stands under the problem, and leaves the pictures tall.
  const isTyped = algorithm.value?.can.isTyped;
  // A review needs the whole band under the pictures, so the ranking makes way for it.
  const isRankingAside = isTyped || isReviewing.value;
  const side = (
    <>
      {!isTyped && <AlgorithmCard />}
      {isRankingAside && <Ranking />}
    </>
  );
  return (
    <Workbench side={side}>
      <Stage>
        <AlgorithmMenu among={offered.value} />
        <OwnHeadline />
        <MoreMetrics />
      </Stage>
      <WhyCard />
      {isTyped && <AlgorithmCard />}
      {!isRankingAside && <Ranking />}
    </Workbench>
  );
}
