import { useSignal } from "@preact/signals";
import { Table2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { algorithm, algorithmId } from "../app/choice";
import { labPage } from "../app/labPage";

import { mode } from "../app/mode";
import { outline } from "../app/problem";
import { ask, isLate, isStale, status, stop, summary } from "../app/solving";
import { chartZoom } from "../app/viewport";
import { liveCurve, progress } from "../app/workers";
import { LiveCourse } from "./Course";
import { Figures } from "./Figures";
import { IconButton } from "./IconButton";
import { Player } from "./Player";
import { StepTable } from "./StepTable";
import { ZoomButtons } from "./ZoomButtons";

interface Props {
  figures?: ComponentChildren;
  picture: ComponentChildren;
  /** A button beside the zoom buttons. */
  tool?: ComponentChildren;
  caption?: ComponentChildren;
}

export function ScheduleCard({ figures, picture, tool, caption }: Props) {
  const asTable = useSignal(false);
  const toggle = () => {
    asTable.value = !asTable.value;
  };
  return (
    <section class="card schedule" data-stale={isStale.value} aria-busy={status.value.type === "working"}>
      <div class="schedule-head">
        {figures ?? <Figures />}
        <div class="chart-tools">
          <ZoomButtons zoom={chartZoom} idle={asTable.value || labPage.value.isZoomIdle?.()} />
          <IconButton icon={Table2} label="Show as a table" pressed={asTable.value} onClick={toggle} />
          {tool}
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
      {caption}
      <Player />
    </section>
  );
}

/** Shown over the picture while there is no run to draw. */
export function RunStatus() {
  const [now, name] = [status.value, mode.value === "compare" ? "This comparison" : algorithm.value?.name];
  if (now.type === "ready" || (now.type === "working" && !isLate.value)) return null;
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
