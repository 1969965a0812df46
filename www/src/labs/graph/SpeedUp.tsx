import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { algorithmId, choiceOf } from "../../app/choice";
import type { SpeedUp } from "../../app/core";
import { drawSpeedUp, messageOf } from "../../app/core";
import { download, svgAddress } from "../../app/download";
import { problemTitle } from "../../app/files";
import { editor } from "../../app/problem";
import { inNewWorker } from "../../app/workers";
import { isDark } from "../../widgets/Canvas";
import { Dialog } from "../../widgets/Dialog";

const SIZE = { width: 620, height: 300 };

export function SpeedUpDialog({ onClose }: { onClose(): void }) {
  const curve = useSignal<SpeedUp | string>("Running on 1 to 16 machines…");
  useEffect(() => {
    const [problem, choice] = [editor.document(), choiceOf(algorithmId.value)];
    void inNewWorker((worker) => worker.speedUp(problem, choice))
      .catch(messageOf)
      .then((result) => {
        curve.value = result;
      });
  }, []);
  return (
    <Dialog title="Speed-up" onClose={onClose}>
      {() =>
        typeof curve.value === "string" ? <p role="status">{curve.value}</p> : <Curve curve={curve.value} />
      }
    </Dialog>
  );
}

function Curve({ curve }: { curve: SpeedUp }) {
  const [best, shown] = [Math.max(...curve.ratios), (ratio: number) => Number(ratio.toPrecision(3))];
  const save = () =>
    download(drawSpeedUp(curve, { ...SIZE, dark: false }), `${problemTitle()} speed-up`, "svg");
  return (
    <div class="speed-up">
      <p class="lead">
        {curve.name} reaches its best speed-up, {shown(best)}, on {curve.ratios.indexOf(best) + 1} equal
        machines. No speed-up passes the grey line, which is the number of machines, or the parallelism of{" "}
        {shown(curve.parallelism)}.
      </p>
      <img
        alt={`Speed-up on 1 to ${curve.ratios.length} machines: ${curve.ratios.map(shown).join(", ")}`}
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
