import { useSignal } from "@preact/signals";
import { Scan } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { algorithm, algorithmId } from "../app/choice";
import { frame } from "../app/cursor";
import { labPage } from "../app/labPage";
import { mode } from "../app/mode";
import { outline } from "../app/problem";
import { ask, isLate, isStale, status, stop, summary } from "../app/solving";
import { chartZoom, fit, viewport } from "../app/viewport";
import { liveCurve, progress } from "../app/workers";
import { LiveCourse } from "./Course";
import { Dropdown, Switch } from "./Dropdown";
import { Figures, MoreFigures } from "./Figures";
import { IconButton } from "./IconButton";
import { Legend, OfferMenu } from "./Legend";
import { Overview } from "./Overview";
import { Player, Speed } from "./Player";
import { StepTable } from "./StepTable";
import { ZoomButtons } from "./ZoomButtons";

interface Props {
  figures?: ComponentChildren;
  picture: ComponentChildren;
  /** The lab's own lines of the View menu. */
  tool?: ComponentChildren;
  caption?: ComponentChildren;
}

export function ScheduleCard({ figures, picture, tool, caption }: Props) {
  const asTable = useSignal(false);
  const toggle = () => {
    asTable.value = !asTable.value;
  };
  const { colours, hasOverview } = frame.value ?? {};
  return (
    <section class="card schedule" data-stale={isStale.value} aria-busy={status.value.type === "working"}>
      <div class="schedule-head">
        {figures ?? <Figures />}
        <div class="chart-tools">
          {viewport.value.width < 1 && (
            <IconButton icon={Scan} label="Show the whole chart" keys="0" onClick={fit} />
          )}
          {!figures && <MoreFigures />}
          <Dropdown label="View" class="quiet">
            <div class="field">
              <span>Zoom</span>
              <div class="buttons">
                <ZoomButtons zoom={chartZoom} idle={asTable.value || labPage.value.isZoomIdle?.()} />
              </div>
            </div>
            <Speed />
            {colours && <OfferMenu label="Colour by" option="colour" offer={colours} />}
            <Switch label="Show as a table" isOn={asTable.value} onClick={toggle} />
            {tool}
          </Dropdown>
        </div>
      </div>
      <div
        class="picture"
        style={{
          "--rows": outline.value.machines && (summary.value?.rows ?? outline.value.machines),
        }}
      >
        {asTable.value ? <StepTable /> : picture}
        <RunStatus />
      </div>
      {hasOverview && !asTable.value && <Overview />}
      <Legend />
      {caption} <Player />
    </section>
  );
}

/** Shown over the picture while there is no run to draw. */
export function RunStatus() {
  const [now, name] = [status.value, mode.value === "compare" ? "This comparison" : algorithm.value?.name];
  if (now.type === "ready" || (now.type === "working" && !isLate.value)) return null;
  if (now.type === "mistaken") {
    return summary.value ? null : (
      <div class="run-status">
        <p>{name} has a mistake, so it cannot run.</p>
      </div>
    );
  }
  if (now.type === "working") {
    return (
      <div class="run-status" data-live={Boolean(liveCurve.value)}>
        {liveCurve.value && <LiveCourse />}
        <p>
          {name} is running… {Math.floor(100 * progress.value)}%
        </p>
        <progress aria-label="Progress" value={progress.value} />
        <button type="button" onClick={stop}>
          Stop
        </button>
      </div>
    );
  }
  return (
    <div class="run-status">
      {now.type === "slow" && <p>{name} may take a while on a problem this large.</p>}
      {now.type === "stopped" && <p>{name} was stopped before it finished.</p>}
      {now.type === "failed" && <p role="alert">The run did not finish. {now.message}</p>}
      <button type="button" class="primary" onClick={() => ask(algorithmId.value)}>
        Run {mode.value === "compare" ? "it" : name}
      </button>
    </div>
  );
}
