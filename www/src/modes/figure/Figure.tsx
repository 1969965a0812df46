/** Some of the parts by themselves: magnified for a projector, or compact for a course page. */

import type { ComponentChildren } from "preact";
import { shownBuilding } from "../../app/building";
import { algorithm, isShared } from "../../app/choice";
import { followsClock } from "../../app/cursor";
import { problemTitle } from "../../app/files";
import { isWide, offered } from "../../app/framing";
import { labPage } from "../../app/labPage";
import { mode } from "../../app/mode";
import { attempt } from "../../app/opening";
import type { Part } from "../../app/parts";
import { refusal } from "../../app/problem";
import { isReviewing } from "../../app/review";
import { isStale, status } from "../../app/solving";
import { Alert } from "../../widgets/Alert";
import { AlgorithmCard, Parameters } from "../../widgets/AlgorithmCard";
import { AlgorithmMenu } from "../../widgets/AlgorithmMenu";
import { Dropdown } from "../../widgets/Dropdown";
import { Headline } from "../../widgets/Metrics";
import { Pictures } from "../../widgets/Pictures";
import { Player, Speed } from "../../widgets/Player";
import { ProblemCard } from "../../widgets/ProblemCard";
import { RankingCard } from "../../widgets/RankingCard";
import { Evidence, Reason } from "../../widgets/Reason";
import { Sliders } from "../../widgets/Sliders";
import { Warning } from "../../widgets/Warning";
import { Changes, RefusedChanges } from "../../widgets/whatif/Changes";
import { Reasons } from "../compare/Compare";
import { Contenders } from "../compare/Contenders";
import { OwnSchedule } from "../practise/Build";
import { Predict } from "../practise/Predict";

/** More parameters than this are folded away, or they would take the pictures' room. */
const MOST_IN_A_ROW = 2;

interface Props {
  parts: Part[];
  title?: string;
  note?: string;
  /** These stand at the end of the first line. */
  children?: ComponentChildren;
}

export function Figure({ parts, title, note, children }: Props) {
  const { kind, Headline: OwnHeadline = Headline, Ranking = RankingCard } = labPage.value;
  const has = (part: Part) => parts.includes(part);
  const isComparing = mode.value === "compare";
  const isPractising = mode.value === "practise";
  const error = has("problem") ? undefined : (attempt.value?.report.error ?? refusal.value);
  // Both would give an exercise's answer away.
  const hasRule = has("rule") && !isPractising;
  const hasRanking = has("ranking") && !isPractising;
  return (
    <div
      class="stage"
      data-lab={kind}
      data-clock={followsClock.value}
      aria-busy={status.value.type === "working"}
    >
      <div class="stage-head">
        <h1>{title || problemTitle() || "Schedlab"}</h1>
        {has("algorithm") && !isComparing && <AlgorithmMenu among={offered.value} />}
        {has("algorithm") && isComparing && !hasRanking && (
          <Dropdown label="Algorithms">
            <Contenders />
          </Dropdown>
        )}
        {children}
      </div>
      {note && <p class="remark">{note}</p>}
      {!isPractising && (
        <div class="stage-settings" data-stale={isStale.value}>
          {has("metrics") && !isComparing ? <OwnHeadline /> : <RefusedChanges />}
          {!has("player") && <Changes />}
          {has("parameters") && <Knobs />}
        </div>
      )}
      {error && <Alert>{error}</Alert>}
      <div class="stage-body">
        {(has("problem") || hasRule || hasRanking) && (
          <div class="column">
            {has("problem") && <ProblemCard withSliders={false} />}
            {hasRule && <AlgorithmCard withParameters={false} />}
            {hasRanking && (isComparing ? <Contenders /> : <Ranking />)}
          </div>
        )}
        {isPractising ? <Exercise parts={parts} /> : <Run parts={parts} />}
      </div>
    </div>
  );
}

function Knobs() {
  const about = algorithm.value;
  const list = about?.parameters.filter(({ name }) => !isShared(name) && !about.can.isTyped) ?? [];
  const fields = <Parameters owner={about?.id ?? ""} list={list} />;
  return (
    <div class="knobs">
      <Sliders />
      {list.length > MOST_IN_A_ROW ? (
        <Dropdown label="Parameters">{fields}</Dropdown>
      ) : (
        list.length > 0 && fields
      )}
    </div>
  );
}

function Run({ parts }: { parts: Part[] }) {
  const isComparing = mode.value === "compare";
  const hasTable = (parts.includes("candidates") || isReviewing.value) && !isComparing;
  const words = parts.includes("reason") && (isComparing ? <Reasons /> : <Reason />);
  const picture = labPage.value.slideReasonBeside;
  const isAside = words && picture && parts.includes(picture) && isWide.value && !hasTable;
  return (
    <div class="stage-run" data-stale={isStale.value}>
      <Warning />
      <Pictures parts={parts} aside={isAside ? { of: picture, words } : undefined} />
      {!isAside && (
        <div class="stage-why">
          {words}
          {hasTable && <Evidence />}
        </div>
      )}
      {parts.includes("player") && (
        <Player>
          <Speed />
        </Player>
      )}
    </div>
  );
}

function Exercise({ parts }: { parts: Part[] }) {
  const building = shownBuilding.value;
  return (
    <div class="stage-quiz">{building ? <OwnSchedule building={building} /> : <Predict parts={parts} />}</div>
  );
}
