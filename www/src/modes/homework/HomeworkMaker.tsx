/** The lecturer picks exercises, and gets a link. The draft is kept in this browser. */

import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { algorithm, algorithmId, choiceOf, kind, lab } from "../../app/choice";
import {
  type Exercise,
  freshSeed,
  type Homework,
  type Level,
  labelsOf,
  latestEdition,
  menus,
  messageOf,
  packHomework,
  questionBank,
} from "../../app/core";
import { download } from "../../app/download";
import { editor } from "../../app/problem";
import { kept } from "../../app/store";
import { Alert } from "../../widgets/Alert";
import { copied } from "../../widgets/copied";
import { LEVELS } from "../../widgets/Export";
import { IconButton } from "../../widgets/IconButton";
import { Menu } from "../../widgets/Menu";
import { WithAddress } from "../../widgets/Share";
import { TextField } from "../../widgets/TextField";
import { LIMIT } from "./Doing";

const VARIANTS = 30;
const draft = kept<Homework>("homework draft", { title: "Homework", salt: "", exercises: [] });

function describe({ kind, choice, level, problem }: Exercise): string {
  const name = `${labelsOf(kind, [choice])[0]}, ${menus.labs.find((each) => each.kind === kind)?.name.toLowerCase()}`;
  return `${name}: ${problem === null ? `a fresh ${level} problem for each` : `“${JSON.parse(problem).title ?? "your problem"}” for all`}`;
}

export function HomeworkMaker() {
  const [level, setLevel] = useState<Level>("medium");
  const [error, setError] = useState("");
  const [said, setSaid] = useState("");
  const { title, exercises } = draft.value;
  const trying = (action: () => unknown) => async () => {
    try {
      setError("");
      setSaid("");
      await action();
    } catch (cause) {
      setError(messageOf(cause));
    }
  };
  const add = (problem: string | null) => {
    const exercise = { kind: kind.value, choice: choiceOf(algorithmId.value), level, problem };
    // A draft keeps its salt and its edition, since its link may have been given out.
    const begun = exercises.length > 0 ? draft.value : { title, salt: freshSeed(), edition: latestEdition() };
    const changed = { ...begun, exercises: [...exercises, exercise] };
    packHomework(changed);
    draft.value = changed;
  };
  return (
    <div class="maker">
      <TextField label="Title" value={title} onInput={(title) => (draft.value = { ...draft.value, title })} />
      <ol>
        {exercises.map((exercise, at) => (
          <li class="card-head" data-open="false">
            {at + 1}. {describe(exercise)}
            <IconButton
              icon={Trash2}
              label={`Remove exercise ${at + 1}`}
              onClick={() => (draft.value = { ...draft.value, exercises: exercises.toSpliced(at, 1) })}
            />
          </li>
        ))}
      </ol>
      <h3>
        Add an exercise on {algorithm.value?.name}, {lab.value.name.toLowerCase()}
      </h3>
      <Menu label="Difficulty" value={level} options={LEVELS} onPick={(picked: Level) => setLevel(picked)} />
      <div class="buttons">
        <button type="button" onClick={trying(() => add(null))}>
          A fresh problem for each
        </button>
        <button type="button" onClick={trying(() => add(editor.exerciseFile()))}>
          This problem for all
        </button>
      </div>
      <p class="remark">For another algorithm or lab, close this and choose it. The list is kept.</p>
      {error && <Alert>{error}</Alert>}
      {exercises.length > 0 && (
        <>
          <h3>Give it out</h3>
          <WithAddress>
            {(base) => (
              <div class="buttons">
                <button
                  type="button"
                  class="primary"
                  onClick={trying(async () =>
                    setSaid(await copied(`${base}#homework=${packHomework(draft.value)}`, "students’ link")),
                  )}
                >
                  Copy the students’ link
                </button>
                <button
                  type="button"
                  onClick={trying(() => download(questionBank(draft.value, VARIANTS), title, "gift.txt"))}
                >
                  Save for Moodle
                </button>
              </div>
            )}
          </WithAddress>
          <p class="said" role="status">
            {said}
          </p>
          <p class="remark">Any change here makes other homework, with another link. {LIMIT}</p>
        </>
      )}
      <Marking own={() => packHomework(draft.value)} trying={trying} />
    </div>
  );
}

function Marking({ own, trying }: { own(): string; trying(action: () => unknown): () => void }) {
  const [link, setLink] = useState("");
  const open = () => {
    location.hash = `#marking=${link.trim() ? link.trim().split("=").at(-1) : own()}`;
  };
  return (
    <>
      <h3>Mark it</h3>
      <TextField
        label="The link that the students got, unless it is the homework above"
        value={link}
        onInput={setLink}
      />
      <button type="button" onClick={trying(open)}>
        Mark hand-ins
      </button>
    </>
  );
}
