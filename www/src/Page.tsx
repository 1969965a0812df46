import { Download, FolderOpen } from "lucide-preact";
import { switchTo } from "./app/address";
import { kind } from "./app/choice";
import { menus } from "./app/core";
import { openFile, saveFile } from "./app/files";
import { MODES, type Mode, mode } from "./app/mode";
import { Compare } from "./modes/compare/Compare";
import { Experiment } from "./modes/experiment/Experiment";
import { StepThrough } from "./modes/StepThrough";
import { DropZone } from "./widgets/DropZone";
import { FileButton } from "./widgets/FileButton";
import { GenerateButton } from "./widgets/Generate";
import { HelpButton } from "./widgets/Help";
import { Tabs } from "./widgets/Tabs";
import { Tooltip } from "./widgets/Tooltip";

const SCREENS = { step: StepThrough, compare: Compare, experiment: Experiment };
const modes = Object.keys(MODES) as Mode[];

function chooseMode(index: number) {
  mode.value = modes[index] ?? mode.value;
}

export function Page() {
  const Screen = SCREENS[mode.value];
  return (
    <>
      <header class="top">
        <h1>Schedlab</h1>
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
          onChoose={chooseMode}
        />
        <div class="actions">
          <FileButton onFiles={([file]) => file && openFile(file)}>
            <FolderOpen /> Open file
          </FileButton>
          <GenerateButton />
          <button type="button" onClick={saveFile}>
            <Download /> Save
          </button>
          <HelpButton />
        </div>
      </header>
      <Screen />
      <DropZone />
      <Tooltip />
    </>
  );
}
