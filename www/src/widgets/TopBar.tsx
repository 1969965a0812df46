import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { chooseMode, switchTo } from "../app/address";
import { kind } from "../app/choice";
import { menus } from "../app/core";
import { openFile, saveFile } from "../app/files";
import type { Mode } from "../app/mode";
import { MODES, mode } from "../app/mode";
import { destinations, moveTo } from "../app/moving";
import { startPresenting } from "../app/presenting";
import { HomeworkMaker } from "../modes/homework/HomeworkMaker";
import { LessonMaker } from "../modes/lesson/LessonMaker";
import { Dialog } from "./Dialog";
import { Command, Dropdown } from "./Dropdown";
import { Export } from "./Export";
import { takeFiles } from "./FileButton";
import { GenerateDialog } from "./Generate";
import { HelpButton } from "./Help";
import { showRecent } from "./Recent";
import { Share } from "./Share";
import { Tabs } from "./Tabs";

const modes = Object.keys(MODES) as Mode[];

type Shown = "generate" | "link" | "export" | "lesson" | "homework";

export function TopBar() {
  const shown = useSignal<Shown | undefined>(undefined);
  const picker = useRef<HTMLInputElement>(null);
  const show = (dialog?: Shown) => () => {
    shown.value = dialog;
  };
  return (
    <header class="top">
      <h1>
        {/* biome-ignore lint/a11y/useValidAnchor: the door's address is the one with no fragment */}
        <a href="#">Schedlab</a>
      </h1>
      <nav aria-label="Labs">
        {menus.labs.map((lab) => (
          <button
            key={lab.kind}
            type="button"
            aria-current={lab.kind === kind.value}
            onClick={() => switchTo(lab)}
          >
            {lab.name}
          </button>
        ))}
      </nav>
      <Tabs
        label="Mode"
        names={Object.values(MODES)}
        chosen={modes.indexOf(mode.value)}
        onChoose={(index) => chooseMode(modes[index] ?? mode.value)}
      />
      <div class="actions">
        <input
          ref={picker}
          type="file"
          class="unseen"
          aria-label="Open file"
          tabIndex={-1}
          onChange={({ currentTarget }) => takeFiles(currentTarget).forEach((file) => void openFile(file))}
        />
        <Dropdown label="File">
          <Command
            name="Open…"
            detail="A table, a graph or a log. Or drop it anywhere."
            run={() => picker.current?.click()}
          />
          <Command name="Generate…" detail="A random problem of any size" run={show("generate")} />
          <Command name="Save" detail="This problem, as a file" run={saveFile} />
          <Command name="Recent" detail="All your problems, rules and studies" run={showRecent} />
          {destinations.value.map((other) => (
            <Command
              key={other.kind}
              name={`Move to ${other.name}`}
              detail="The same jobs, to see what subcubes cost"
              run={() => void moveTo(other)}
            />
          ))}
        </Dropdown>
        <Dropdown label="Share">
          <Command
            name="Link"
            detail="To what is on screen; also a QR code or an iframe"
            run={show("link")}
          />
          <Command
            name="Export"
            detail="Pictures, an animation, handouts and worksheets"
            run={show("export")}
          />
          <Command name="Homework" detail="Set it with one link, and mark it" run={show("homework")} />
          <Command name="Lesson" detail="Put one together from your own views" run={show("lesson")} />
        </Dropdown>
        <button type="button" onClick={startPresenting}>
          Present
        </button>
        <HelpButton />
      </div>
      {shown.value === "generate" && <GenerateDialog onClose={show()} />}
      {shown.value === "link" && (
        <Dialog title="Share" onClose={show()}>
          {() => <Share />}
        </Dialog>
      )}
      {shown.value === "lesson" && (
        <Dialog title="Your lesson" onClose={show()}>
          {(close) => <LessonMaker close={close} />}
        </Dialog>
      )}
      {shown.value === "homework" && (
        <Dialog title="Homework" onClose={show()}>
          {() => <HomeworkMaker />}
        </Dialog>
      )}
      {shown.value === "export" && (
        <Dialog title="Export" onClose={show()}>
          {(close) => <Export close={close} />}
        </Dialog>
      )}
    </header>
  );
}
