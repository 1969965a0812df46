import type { ComponentChildren } from "preact";
import { kind } from "../app/choice";
import { RunCard } from "../labs/balance/RunCard";
import { CubeSize } from "../labs/cube/CubeSize";
import { GraphPanel } from "../labs/graph/GraphPanel";
import { ProblemCard } from "../widgets/ProblemCard";

/** The problem with its lab's own controls. The children go below it. */
export function ProblemColumn({ children }: { children?: ComponentChildren }) {
  return (
    <div class="column">
      <ProblemCard>
        {kind.value === "graph" && <GraphPanel />}
        {kind.value === "cube" && <CubeSize />}
      </ProblemCard>
      {kind.value === "balance" && <RunCard />}
      {children}
    </div>
  );
}
