import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { algorithmId, choiceOf } from "../app/choice";
import type { SpeedUp } from "../app/core";
import { drawSpeedUp, messageOf } from "../app/core";
import { download, svgAddress } from "../app/download";
import { problemTitle } from "../app/files";
import { editor } from "../app/problem";
import { inNewWorker } from "../app/workers";
import { isDark } from "./Canvas";
import { Dialog } from "./Dialog";
import { Command } from "./Dropdown";

const SIZE = { width: 620, height: 300 };

const isOpen = signal(false);

export function SpeedUpCommand() {
  const open = () => {
    isOpen.value = true;
  };
  return <Command name="Speed-up curve" detail="On 1 to 16 equal machines" run={open} />;
}

/** It stands outside the menu that opens it, which has closed by then. */
export function SpeedUpWindow() {
  const close = () => {
    isOpen.value = false;
  };
  return isOpen.value ? <SpeedUpDialog onClose={close} /> : null;
}

function SpeedUpDialog({ onClose }: { onClose(): void }) {
  const curve = useSignal<SpeedUp | string>("Running on 1 to 16 machines…");
  useEffect(() => {
    const problem = editor.document();
    const choice = choiceOf(algorithmId.value);
    void inNewWorker((worker) => worker.speedUp(problem, choice))
      .catch(messageOf)
      .then((result) => {
        curve.value = result;
      });
  }, []);
  return (
    <Dialog title="Speed-up on equal machines" onClose={onClose}>
      {() =>
        typeof curve.value === "string" ? <p role="status">{curve.value}</p> : <Curve curve={curve.value} />
      }
    </Dialog>
  );
}

function Curve({ curve }: { curve: SpeedUp }) {
  const best = Math.max(...curve.ratios);
  const shown = (ratio: number) => Number(ratio.toPrecision(3));
  const save = () =>
    download(
      drawSpeedUp(curve, { ...SIZE, dark: false }),
      `${problemTitle()} speed-up on equal machines`,
      "svg",
    );
  return (
    <div class="speed-up">
      <p class="lead">
        This curve is not of your machines. It gives each task its least time on 1 to {curve.ratios.length}{" "}
        equal machines, keeps any edges and any overhead, and divides the work by the makespan.
      </p>
      <p>
        {curve.name} reaches its best, {shown(best)}, on {curve.ratios.indexOf(best) + 1} of them. No curve
        can pass the number of machines, which is the grey line, or the parallelism of{" "}
        {shown(curve.parallelism)}.
      </p>
      <img
        alt={`Speed-up on 1 to ${curve.ratios.length} equal machines: ${curve.ratios.map(shown).join(", ")}`}
        src={svgAddress(drawSpeedUp(curve, { ...SIZE, dark: isDark.value }))}
      />
      <div class="buttons end">
        <button type="button" onClick={save}>
          Save as SVG
        </button>
      </div>
    </div>
  );
}
