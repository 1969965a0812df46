/** The lab's model and terms, its lesson, and the keys. */

import { useState } from "preact/hooks";
import { kind, lab } from "../app/choice";
import { type Kind, lessonFor, messageOf } from "../app/core";
import { bytesOf } from "../app/files";
import { startLesson } from "../app/lesson";
import { Alert } from "./Alert";
import { DialogButton } from "./DialogButton";
import { FileButton } from "./FileButton";
import { KeyLists } from "./KeyLists";

const MAKESPAN = {
  Makespan: "When the last task ends. Shorter is better.",
  "Lower bound": "A time that no schedule can beat. A schedule that meets it is optimal.",
};

const MODELS: Record<Kind, [string, Record<string, string>]> = {
  bag: [
    "Each task runs whole on one machine, and takes its own time on each. A machine runs one task at a time, and the rest queue behind it.",
    {
      ...MAKESPAN,
      "Completion time": "When a machine is free, plus the task’s run time there.",
      Sufferage: "How much later a task would end on its next best machine.",
    },
  ],
  graph: [
    "A task starts once its parents have ended and their data is in. Data takes its size × hops ÷ bandwidth between machines, and no time on one. A machine runs one task at a time, and links never congest.",
    {
      ...MAKESPAN,
      "Upward rank": "The longest way from a task’s start to the end of the graph, by mean times.",
      "Critical path": "The longest way through the whole graph.",
      Insertion: "Using an idle gap between tasks already placed.",
    },
  ],
  cube: [
    "A cube of dimension m has 2^m processors. A job of dimension d needs a whole subcube of 2^d of them to itself, for its time.",
    {
      ...MAKESPAN,
      Subcube: "The processors that fit a pattern: 10** is 8 to 11.",
      Preemption: "Stopping a job, to go on later or elsewhere.",
      Stair: "Processors that are busy until the same time.",
    },
  ],
  balance: [
    "Tasks arrive at random at each host. A host serves one at a time, in order, and the rest wait in its queue. A policy moves waiting tasks, or sends new ones elsewhere.",
    {
      "Response time": "From a task’s arrival to its result.",
      Imbalance: "How far apart two hosts’ loads typically are.",
      Period: "The time between a policy’s decisions.",
      Replication: "One run with random numbers of its own.",
    },
  ],
};

export function HelpButton() {
  return (
    <DialogButton label="Help" title="Help">
      {(close) => <Help close={close} />}
    </DialogButton>
  );
}

function Help({ close }: { close(): void }) {
  const [[model, terms], [error, setError]] = [MODELS[kind.value], useState("")];
  const start = (file: Uint8Array) => {
    try {
      startLesson(file);
      close();
    } catch (cause) {
      setError(`The lesson was not opened. ${messageOf(cause)}`);
    }
  };
  return (
    <>
      <h3>{lab.value?.name}</h3>
      <p>{model}</p>
      <div class="buttons end">
        <FileButton onFiles={async ([file]) => file && start(await bytesOf(file))}>Open a lesson</FileButton>
        <button
          type="button"
          class="primary"
          onClick={() => start(new TextEncoder().encode(lessonFor(kind.value)))}
        >
          Start the lesson
        </button>
      </div>
      {error && <Alert>{error}</Alert>}
      <h3>Terms</h3>
      {Object.entries(terms).map(([term, meaning]) => (
        <p key={term} class="key-row">
          <strong>{term}</strong>
          {meaning}
        </p>
      ))}
      <div class="for-keyboards">
        <KeyLists />
      </div>
    </>
  );
}
