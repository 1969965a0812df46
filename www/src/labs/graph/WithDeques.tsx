import type { ComponentChildren } from "preact";
import { snapshot } from "../../app/cursor";
import { mode } from "../../app/mode";
import { RunPicture } from "../../widgets/Picture";

/** Under work stealing, each machine's deque stands beside the chart. */
export function WithDeques({ children }: { children: ComponentChildren }) {
  return (
    <div class="with-deques">
      <div>{children}</div>
      {snapshot.value?.hasQueues && mode.value !== "compare" && (
        <RunPicture picture="queues" label="Each machine’s deque of ready tasks" />
      )}
    </div>
  );
}
