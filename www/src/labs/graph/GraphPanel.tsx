/** What stands between the problem's tabs and its table. */

import { useSignal } from "@preact/signals";
import { Download, Plus, Scan } from "lucide-preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { messageOf } from "../../app/core";
import { setSelected, snapshot } from "../../app/cursor";
import { saveDot } from "../../app/files";
import { shownProblem } from "../../app/openProblems";
import {
  adjust,
  editor,
  historyMoves,
  openings,
  refusal,
  settle,
  showRefusal,
  table,
} from "../../app/problem";
import { IconButton } from "../../widgets/IconButton";
import { RunPicture } from "../../widgets/Picture";
import { SpeedUpCommand } from "../../widgets/SpeedUp";
import { Term } from "../../widgets/Tooltip";
import { ZoomButtons } from "../../widgets/ZoomButtons";
import { graphZoom } from "./GraphPicture";
import { addTask, selectTask } from "./gestures";

export function GraphPanel() {
  const { panel, text } = table.value.about;
  // A later effect could undo what the user has already selected in the new panel.
  useLayoutEffect(() => {
    setSelected(undefined);
  }, [table.value.tab]);
  if (panel === "network") return <RunPicture picture="network" label="The network" />;
  return (
    <>
      {panel === "drawing" && <Tools />}
      {panel === "text" &&
        (text === null ? (
          <p class="note">This graph is too large to edit as text.</p>
        ) : (
          <Text value={text} />
        ))}
      {panel === "text" && (
        <div class="buttons graph-tools">
          <button type="button" onClick={saveDot}>
            <Download /> Save as DOT
          </button>
        </div>
      )}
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
          {snapshot.value?.drawings?.chosen === "types" ? (
            "type"
          ) : (
            <Term means="The algorithm’s priority for the task, or its cluster.">rank</Term>
          )}
        </span>
      </p>
      <div class="buttons graph-tools">
        <button type="button" aria-label="Add task" onClick={addTask}>
          <Plus /> Task
        </button>
        <Find />
        {graphZoom.viewport.value.width < 1 && (
          <IconButton icon={Scan} label="Show the whole graph" onClick={graphZoom.fit} />
        )}
      </div>
    </>
  );
}

/** These are the graph's lines of the View menu. */
export function GraphViewTools() {
  return (
    <>
      <div class="field">
        <span>Zoom the graph</span>
        <div class="buttons">
          <ZoomButtons zoom={graphZoom} of="graph" />
        </div>
      </div>
      <SpeedUpCommand />
    </>
  );
}

function Find() {
  const isMissing = useSignal(false);
  const find = (name: string) => {
    const index = name.trim() ? editor.find(name) : undefined;
    isMissing.value = name.trim() !== "" && index === undefined;
    if (index !== undefined) graphZoom.fit();
    selectTask(index);
  };
  return (
    <>
      <input
        type="text"
        class="find"
        aria-label="Find a task"
        placeholder="Find"
        aria-invalid={isMissing.value}
        onInput={(event) => find(event.currentTarget.value)}
      />
      {isMissing.value && (
        <p class="error not-found" role="status">
          No task has that in its name or its label.
        </p>
      )}
    </>
  );
}

/** What is typed stays as typed. Wrong text is work too, and shows for as long as the graph is the same. */
function Text({ value }: { value: string }) {
  const typed = useSignal<{ text: string; over: string } | undefined>(undefined);
  const { wrongText } = shownProblem.value;
  useEffect(() => {
    typed.value = wrongText.value;
    if (wrongText.value?.over === value) showRefusal(wrongText.value.error);
  }, [openings.value, historyMoves.value]);
  const change = (text: string) => {
    let error: string | undefined;
    try {
      adjust("text", text);
    } catch (cause) {
      error = messageOf(cause);
    }
    showRefusal(error);
    typed.value = { text, over: table.value.about.text ?? "" };
    wrongText.value = error === undefined ? undefined : { ...typed.value, error };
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
