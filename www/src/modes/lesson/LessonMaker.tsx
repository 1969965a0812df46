/** Puts a lesson together from views that the lecturer has set up. The draft is kept in this browser. */

import { signal } from "@preact/signals";
import { ArrowUp, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { algorithm } from "../../app/choice";
import { type Control, messageOf } from "../../app/core";
import { download } from "../../app/download";
import { problemTitle } from "../../app/files";
import { labPage } from "../../app/labPage";
import { startOwnLesson } from "../../app/lesson";
import { writeLink } from "../../app/link";
import { MODES, mode } from "../../app/mode";
import { currentLink } from "../../app/place";
import { kept } from "../../app/store";
import { Alert } from "../../widgets/Alert";
import { IconButton } from "../../widgets/IconButton";
import { Menu } from "../../widgets/Menu";
import { TextField } from "../../widgets/TextField";
import { CONTROL_NAMES, choicesIn, type Draft, fileOf, type Part } from "./lessonDraft";

const KINDS = [
  ["none", "Nothing"],
  ["number", "A number"],
  ["choices", "A choice"],
  ["atMost", "A result to reach"],
] as const;
const EXPECTED = {
  number: "The right number",
  choices: "The choices, a line each. Start each right one with * and a space",
  atMost: "The most that the result may be",
};
/** The others could give the answer away, or let the student change the question. */
const USUAL_CONTROLS: Control[] = ["problem", "rule", "figures"];

const draft = kept<Draft>("lesson draft", { title: "", remember: "", parts: [] });
const change = (changes: Partial<Draft>) => {
  draft.value = { ...draft.value, ...changes };
};
const error = signal("");

function addView() {
  const link = currentLink();
  const about = algorithm.value;
  if (!link || link.problem?.type === "stored") throw new Error("This problem is too large for a lesson.");
  const uses: Record<Control, unknown> = {
    problem: mode.value !== "experiment",
    diagram: labPage.value.pictures.diagram && mode.value !== "experiment",
    player: mode.value === "step" || mode.value === "compare",
    algorithm: mode.value === "step",
    parameters: mode.value !== "experiment" && !about?.can.isTyped && about?.parameters.length,
    rule: about?.can.isTyped,
    figures: mode.value === "compare",
    candidates: mode.value === "step",
  };
  const offered = (Object.keys(CONTROL_NAMES) as Control[]).filter((control) => uses[control]);
  const isUsual = (control: Control) =>
    control === "diagram" ? labPage.value.diagramIsGiven : USUAL_CONTROLS.includes(control);
  const view = `${problemTitle() || "Your problem"}: ${about?.name}, ${link.cursor.step ? `step ${link.cursor.step}` : MODES[mode.value]}`;
  const blank = { text: "", question: "", kind: "none", expected: "", answer: "" } as const;
  change({
    parts: [
      ...draft.value.parts,
      { ...blank, link: writeLink(link), view, offered, controls: offered.filter(isUsual) },
    ],
  });
}

const trying = (action: () => void) => () => {
  try {
    error.value = "";
    action();
  } catch (cause) {
    error.value = messageOf(cause);
  }
};

export function LessonMaker({ close }: { close(): void }) {
  const { title, remember, parts } = draft.value;
  const [open, setOpen] = useState(-1);
  const add = () => {
    addView();
    setOpen(parts.length);
  };
  const tryOut = () => {
    startOwnLesson(fileOf(draft.value));
    close();
  };
  return (
    <div class="maker">
      <p class="lead">
        Set up a view, add it here, and write what goes with it. Then close this, and set up the next.
        Students open the saved file under Help, with Open a lesson.
      </p>
      <TextField label="Title" value={title} onInput={(title) => change({ title })} />
      <ol>
        {parts.map((part, at) => (
          <li data-open={at === open}>
            <div class="card-head">
              <button
                type="button"
                class="link"
                aria-expanded={at === open}
                onClick={() => setOpen(at === open ? -1 : at)}
              >
                {at + 1}. {part.view}
              </button>
              <div class="buttons">
                <IconButton
                  icon={ArrowUp}
                  label={`Move paragraph ${at + 1} up`}
                  idle={at === 0}
                  onClick={() => {
                    change({ parts: parts.toSpliced(at, 1).toSpliced(at - 1, 0, part) });
                    setOpen(-1);
                  }}
                />
                <IconButton
                  icon={Trash2}
                  label={`Remove paragraph ${at + 1}`}
                  onClick={() =>
                    (!part.text || confirm(`Remove paragraph ${at + 1}?`)) &&
                    change({ parts: parts.toSpliced(at, 1) })
                  }
                />
              </div>
            </div>
            {at === open && (
              <PartFields
                part={part}
                set={(changes) => change({ parts: parts.with(at, { ...part, ...changes }) })}
              />
            )}
          </li>
        ))}
      </ol>
      <button type="button" onClick={trying(add)}>
        Add the view on screen
      </button>
      <TextField
        label="Lines to remember"
        rows={3}
        value={remember}
        onInput={(remember) => change({ remember })}
      />
      {error.value && <Alert>{error.value}</Alert>}
      <div class="buttons end">
        <button type="button" onClick={trying(tryOut)}>
          Try it
        </button>
        <button
          type="button"
          class="primary"
          onClick={trying(() => download(new Blob([fileOf(draft.value)]), title || "lesson", "json"))}
        >
          Save the lesson
        </button>
      </div>
    </div>
  );
}

function PartFields({ part, set }: { part: Part; set(changes: Partial<Part>): void }) {
  const { text, question, kind, expected, answer, controls, offered } = part;
  const toggle = (control: Control) =>
    set({ controls: offered.filter((each) => controls.includes(each) !== (each === control)) });
  return (
    <>
      <TextField label="Text" rows={2} value={text} onInput={(text) => set({ text })} />
      <TextField label="Question" rows={2} value={question} onInput={(question) => set({ question })} />
      <Menu
        label="What is checked"
        value={kind}
        options={KINDS}
        onPick={(kind: Part["kind"]) => set({ kind })}
      />
      {kind !== "none" && (
        <TextField
          label={EXPECTED[kind]}
          rows={kind === "choices" ? 3 : undefined}
          value={expected}
          onInput={(expected) => set({ expected })}
        />
      )}
      {kind === "choices" && <RightChoices expected={expected} />}
      <TextField
        label="What to say afterwards"
        rows={2}
        value={answer}
        onInput={(answer) => set({ answer })}
      />
      <fieldset class="maker-controls" aria-label="What the student sees">
        {offered.map((control) => (
          <label key={control} class="tick">
            <input type="checkbox" checked={controls.includes(control)} onChange={() => toggle(control)} />{" "}
            {CONTROL_NAMES[control]}
          </label>
        ))}
      </fieldset>
    </>
  );
}

function RightChoices({ expected }: { expected: string }) {
  const { right } = choicesIn(expected);
  return (
    <p class="remark">
      {right.length > 0
        ? `The student is right with “${right.join("” or “")}”.`
        : "No choice is marked as right yet."}
    </p>
  );
}
