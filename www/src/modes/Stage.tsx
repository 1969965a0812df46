/** Only the picture, the reason and the player: magnified for a projector, or compact for a course page. */

import { useEffect } from "preact/hooks";
import { frame, wantedStep, wantedTime } from "../app/cursor";
import { problemTitle } from "../app/files";
import { heading, layout, offered } from "../app/framing";
import { labPage } from "../app/labPage";
import { writeLink } from "../app/link";
import { exercise, mode } from "../app/mode";
import { attempt } from "../app/opening";
import { currentLink } from "../app/place";
import { first, isPlaying } from "../app/player";
import { summary } from "../app/solving";
import { Alert } from "../widgets/Alert";
import { AlgorithmMenu } from "../widgets/AlgorithmMenu";
import { Legend } from "../widgets/Legend";
import { Player, Speed } from "../widgets/Player";
import { RunStatus } from "../widgets/ScheduleCard";
import { Warning } from "../widgets/Warning";
import { Words } from "../widgets/WhyCard";
import { Reasons } from "./compare/Compare";
import { Predict } from "./practise/Predict";

export function startPresenting() {
  if (mode.value === "experiment") mode.value = "step";
  exercise.value = "predict";
  layout.value = "present";
  if (mode.value !== "practise" && wantedStep.value === undefined && wantedTime.value === undefined) first();
  // The layout serves as well in a window, if the browser refuses.
  document.documentElement.requestFullscreen?.().catch(() => {});
}

function stopPresenting() {
  if (layout.value === "present") layout.value = "full";
  if (document.fullscreenElement) void document.exitFullscreen();
}

export function OpenInFull() {
  const link = currentLink();
  return (
    <a
      href={writeLink({ ...link, cursor: { ...link.cursor, layout: undefined } })}
      target="_blank"
      rel="noopener"
    >
      Open in Schedlab
    </a>
  );
}

export function Stage() {
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", ({ key }) => key === "Escape" && stopPresenting(), listening);
    document.addEventListener(
      "fullscreenchange",
      () => document.fullscreenElement ?? stopPresenting(),
      listening,
    );
    return () => listening.abort();
  }, []);
  const { kind, Still, Compared } = labPage.value;
  const [isComparing, figure] = [mode.value === "compare", frame.value?.stats[0]];
  return (
    <main class="stage" data-lab={kind}>
      <div class="stage-head">
        <h1>{heading.value.title || problemTitle() || "Schedlab"}</h1>
        {!isComparing && figure && (
          <p>
            {figure.name}{" "}
            <output aria-label={figure.name} aria-live="off">
              {figure.value}
            </output>
          </p>
        )}
        {!isComparing && <AlgorithmMenu among={offered.value} />}
        {layout.value === "present" ? (
          <button type="button" title="Esc" onClick={stopPresenting}>
            Exit
          </button>
        ) : (
          <OpenInFull />
        )}
      </div>
      {layout.value === "embed" && heading.value.note && <p class="remark">{heading.value.note}</p>}
      {attempt.value?.report.error && <Alert>{attempt.value.report.error}</Alert>}
      {mode.value === "practise" ? (
        <div class="stage-quiz">
          <Predict withDiagram />
        </div>
      ) : (
        <>
          <div class="stage-picture">
            {isComparing ? <Compared /> : <Still withDiagram />}
            <RunStatus />
          </div>
          {isComparing ? <Reasons /> : <Reason />}
          <Warning />
          <Legend />
          <Player>
            <Speed />
          </Player>
        </>
      )}
    </main>
  );
}

export function Reason() {
  const explanation = frame.value?.explanation;
  return (
    <section
      class="stage-words"
      aria-label="Why this step"
      aria-live={isPlaying.value ? "off" : "polite"}
      aria-atomic="true"
    >
      <p>
        <Words sentence={explanation?.sentence ?? summary.value?.opening ?? []} />
      </p>
      {explanation?.ties.map((tie) => (
        <p class="remark">
          <span class="badge">Tie</span> <Words sentence={tie} />
        </p>
      ))}
    </section>
  );
}
