/** A lesson in place of the workspace: its words, the live picture, and only the controls that it names. */

import { useLayoutEffect } from "preact/hooks";
import { shownBuilding } from "../../app/building";
import { algorithm, isSimulation } from "../../app/choice";
import type { Control } from "../../app/core";
import { frame, step } from "../../app/cursor";
import { offered } from "../../app/framing";
import { labPage } from "../../app/labPage";
import { type Place, paragraph } from "../../app/lessonPlace";
import { mode } from "../../app/mode";
import { attempt } from "../../app/opening";
import { editor, outline } from "../../app/problem";
import { isStale, status } from "../../app/solving";
import { experiment, isOutdated, runStudy } from "../../app/studying";
import { Alert } from "../../widgets/Alert";
import { Parameters } from "../../widgets/AlgorithmCard";
import { AlgorithmMenu } from "../../widgets/AlgorithmMenu";
import { Board } from "../../widgets/Board";
import { Diagram } from "../../widgets/Diagram";
import { Player } from "../../widgets/Player";
import { RuleEditor } from "../../widgets/rule/RuleEditor";
import { RunStatus } from "../../widgets/ScheduleCard";
import { StatedTables } from "../../widgets/StatedTables";
import { FigureTable } from "../compare/Compare";
import { BriefResults } from "../experiment/Results";
import { Predict } from "../practise/Predict";
import { Reason } from "../Stage";
import { LessonText } from "./LessonText";

const has = (control: Control) => paragraph.value?.controls?.includes(control) ?? false;

export function LessonScreen({ place }: { place: Place }) {
  const about = algorithm.value;
  // On a phone the whole page scrolls, and would stay where the last screen left it.
  useLayoutEffect(() => scrollTo(0, 0), [place.id, place.at]);
  const isAllowed = ({ name }: { name: string }) => paragraph.value?.parameters?.includes(name) ?? true;
  return (
    <main class="learning" data-lab={outline.value.kind}>
      <section class="card lesson-card" aria-label="Lesson">
        <LessonText place={place} />
      </section>
      <div class="lesson-work">
        {attempt.value?.report.error && <Alert>{attempt.value.report.error}</Alert>}
        <section
          class="card lesson-picture"
          data-stale={isStale.value}
          aria-busy={status.value.type === "working"}
        >
          {(has("algorithm") || has("parameters")) && (
            <div class="lesson-controls">
              {has("algorithm") && <AlgorithmMenu among={offered.value} />}
              {has("parameters") && about && (
                <Parameters owner={about.id} list={about.parameters.filter(isAllowed)} />
              )}
            </div>
          )}
          <Picture />
        </section>
        {has("figures") && mode.value === "compare" && <FigureTable />}
        {(has("problem") || has("rule") || has("diagram")) && <Givens />}
      </div>
    </main>
  );
}

function Givens() {
  const isDrawn = has("diagram") && frame.value;
  return (
    <div class="lesson-givens">
      {has("rule") && algorithm.value?.can.isTyped && (
        <section class="card lesson-rule">
          <RuleEditor isBare />
        </section>
      )}
      {isDrawn && (
        <section class="card lesson-diagram">
          <Diagram label="The problem, drawn" />
        </section>
      )}
      {has("problem") && outline.value && (
        <section class="card">
          <StatedTables tables={editor.tables().slice(0, has("diagram") ? 1 : undefined)} />
        </section>
      )}
    </div>
  );
}

function Picture() {
  const [{ Still, Compared }, building, figure] = [labPage.value, shownBuilding.value, frame.value?.stats[0]];
  if (mode.value === "experiment") return <Trials />;
  if (building) {
    const { fault, makespan } = building.progress.value;
    const wrong = building.refused.value ?? fault;
    return (
      <>
        <Board building={building} />
        <div class="verdict">
          {wrong ? (
            <Alert>{wrong}</Alert>
          ) : (
            <p role="status">
              {makespan
                ? `It ends at ${makespan}.`
                : "Drag each onto a row, or click the one and then the other."}
            </p>
          )}
        </div>
      </>
    );
  }
  if (mode.value === "practise") return <Predict withDiagram />;
  const isComparing = mode.value === "compare";
  return (
    <>
      {!isComparing && figure && !isSimulation.value && (
        <p class="figures figure">
          <span>{figure.name} so far</span>
          <output aria-label={figure.name} aria-live="off">
            {figure.value}
          </output>
        </p>
      )}
      <div class="stage-picture">
        {isComparing ? <Compared /> : <Still />}
        <RunStatus />
      </div>
      {!isComparing && (step.value > 0 || has("player")) && <Reason />}
      {has("player") && <Player />}
    </>
  );
}

function Trials() {
  const { findings, error, isRunning } = (!isOutdated.value && experiment.value) || {};
  return (
    <>
      <div class="buttons">
        <button type="button" class="primary" disabled={isRunning} onClick={runStudy}>
          Run
        </button>
        <output aria-label="Trials done">{findings && `${findings.done} of ${findings.total} trials`}</output>
      </div>
      {error && <Alert>{error}</Alert>}
      {findings?.overall && <BriefResults findings={findings} group={findings.overall} />}
    </>
  );
}
