import { Redo2, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { lab } from "../app/choice";
import { whereabouts } from "../app/keeping";
import { attempt, isOpening, open } from "../app/opening";
import { abandonDraft, draft, outline, redo, refusal, remark, showTab, table, undo } from "../app/problem";
import { Alert } from "./Alert";
import { Grid } from "./grid/Grid";
import { SheetTools } from "./grid/SheetTools";
import { groups } from "./groups";
import { IconButton } from "./IconButton";
import { Reading } from "./Reading";
import { SaveInstead } from "./SaveInstead";
import { Settings, Slider } from "./Settings";
import { ShelfButton } from "./Shelf";
import { Tabs } from "./Tabs";

/** The children go above the table. */
export function ProblemCard({ children }: { children?: ComponentChildren }) {
  const { canUndo, canRedo } = outline.value;
  const { tab, about } = table.value;
  return (
    <section class="card problem">
      <div class="card-head">
        <h2>
          <label for="problem">Problem</label>
        </h2>
        <div class="buttons">
          <ShelfButton />
          <IconButton icon={Undo2} label="Undo" keys="Ctrl+Z" idle={!canUndo} onClick={undo} />
          <IconButton icon={Redo2} label="Redo" keys="Ctrl+Y" idle={!canRedo} onClick={redo} />
        </div>
      </div>
      <ExampleMenu />
      <About />
      <Slider />
      {about.tabs.length > 0 && <Tabs label="Table" names={about.tabs} chosen={tab} onChoose={showTab} />}
      {children}
      {about.hasCells && (
        <>
          <Grid />
          <SheetTools />
        </>
      )}
      <Settings />
      <Message />
    </section>
  );
}

function ExampleMenu() {
  const { source, front } = outline.value;
  const families = lab.value.generators.filter(({ isRandom }) => !isRandom);
  const family = families.find(({ id }) => source?.type === "recipe" && source.generator === id);
  const example = source?.type === "example" ? source.id.toLowerCase() : (family?.id ?? "");
  const choose = (id: string) =>
    open(
      families.some((each) => each.id === id)
        ? { type: "recipe", generator: id, parameters: {}, seed: null }
        : { type: "example", id },
    );
  return (
    <select
      id="problem"
      class="chooser"
      value={example}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {!example && <option value="">{front.title || "Your problem"}</option>}
      {groups(lab.value.examples, (each) => each.group).map(([group, members]) => (
        <optgroup key={group} label={group}>
          {members.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </optgroup>
      ))}
      {families.length > 0 && (
        <optgroup label="Worst cases, at any size">
          {families.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </optgroup>
      )}
    </select>
  );
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** How the last file was read, or else the problem's note. */
function About() {
  const { front, tasks, machines } = outline.value;
  const shown = attempt.value;
  if (shown && (shown.report.error !== null || shown.report.notices.length > 0))
    return <Reading shown={shown} />;
  const size = `${counted(tasks, machines > 0 ? "task" : table.value.about.noun)}${machines > 0 ? ` on ${counted(machines, "machine")}` : ""}.${table.value.about.hasCells ? " Type over a cell, or paste a block from a spreadsheet." : ""}`;
  return <p class="note">{isOpening.value ? "Opening…" : (front.note ?? size)}</p>;
}

function Message() {
  const error = draft.value?.error ?? refusal.value;
  const kept = whereabouts.value;
  return (
    <div id="sheet-message" class="sheet-message">
      {error ? (
        <Alert>
          {error}{" "}
          {draft.value && (
            <button type="button" class="link" onClick={abandonDraft}>
              Cancel
            </button>
          )}
        </Alert>
      ) : kept === "nowhere" ? (
        <Alert>
          This browser will not store the problem, so a reload would lose it. <SaveInstead />
        </Alert>
      ) : typeof kept === "object" && kept.type === "stored" ? (
        <p>Too large for a link, so it is kept in this browser. To share it, save it as a file.</p>
      ) : (
        <p>{remark.value ?? outline.value.rounded ?? table.value.about.hint}</p>
      )}
    </div>
  );
}
