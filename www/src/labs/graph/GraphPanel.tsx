/** What stands between the problem's tabs and its table. */
import { useSignal } from "@preact/signals";
import { Download, Plus } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { messageOf, type Surface } from "../../app/core";
import { saveDot } from "../../app/files";
import { adjust, openings, refusal, settle, table, travels } from "../../app/problem";
import { view } from "../../app/solving";
import { Canvas } from "../../widgets/Canvas";
import { Term } from "../../widgets/Tooltip";
import { ZoomButtons } from "../../widgets/ZoomButtons";
import { GraphPicture, graphZoom } from "./GraphPicture";
import { addTask, select } from "./gestures";

function paintNetwork(context: CanvasRenderingContext2D, surface: Surface) {
  view.value?.paintNetwork(context, surface);
}

export function GraphPanel() {
  const { panel, text } = table.value.about;
  useEffect(() => select(undefined), [table.value.tab]);
  if (panel === "network") {
    return (
      <div class="network canvas-box">
        <Canvas label="The network" paint={paintNetwork} />
      </div>
    );
  }
  return (
    <>
      <GraphPicture />
      {panel === "drawing" && <Tools />}
      {panel === "text" &&
        (text === null ? (
          <p class="note">This graph is too large to edit as text.</p>
        ) : (
          <Text value={text} />
        ))}
    </>
  );
}

function Tools() {
  return (
    <>
      <p class="legend">
        <span data-key="done">placed</span>
        <span data-key="ready">
          <Term means="All its parents are placed.">ready</Term>
        </span>
        <span data-key="waiting">waiting</span>
        <span data-key="path">
          <Term means="The longest way through the graph, by mean run times and mean transfers.">
            critical path
          </Term>
        </span>
        <span data-key="rank">
          <Term means="The algorithm’s priority for the task, or its cluster.">rank</Term>
        </span>
      </p>
      <div class="buttons graph-tools">
        <button type="button" aria-label="Add task" onClick={addTask}>
          <Plus /> Task
        </button>
        <button type="button" onClick={saveDot}>
          <Download /> Save as DOT
        </button>
        <ZoomButtons zoom={graphZoom} of="graph" />
      </div>
    </>
  );
}

/** What is typed stays as typed, right or wrong, until the problem is changed in some other way. */
function Text({ value }: { value: string }) {
  const typed = useSignal<{ text: string; over: string } | undefined>(undefined);
  useEffect(() => {
    typed.value = undefined;
  }, [openings.value, travels.value]);
  const change = (text: string) => {
    try {
      adjust("text", text);
      refusal.value = undefined;
    } catch (error) {
      refusal.value = messageOf(error);
    }
    typed.value = { text, over: table.value.about.text ?? "" };
  };
  return (
    <textarea
      aria-label="The graph as text"
      aria-describedby="sheet-message"
      aria-invalid={refusal.value !== undefined}
      spellcheck={false}
      wrap="off"
      value={typed.value?.over === value ? typed.value.text : value}
      onInput={(event) => change(event.currentTarget.value)}
      onBlur={settle}
    />
  );
}
