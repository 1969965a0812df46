import { switchTo } from "./app/address";
import { kind } from "./app/choice";
import { menus } from "./app/core";
import { openFile, saveFile } from "./app/files";
import { layout } from "./app/framing";
import { exercise, MODES, type Mode, mode } from "./app/mode";
import { paper } from "./app/paper";
import { Compare } from "./modes/compare/Compare";
import { Experiment } from "./modes/experiment/Experiment";
import { Paper } from "./modes/Paper";
import { Practise } from "./modes/practise/Practise";
import { OpenInFull, Stage, startPresenting } from "./modes/Stage";
import { StepThrough } from "./modes/StepThrough";
import { Heading, LessonBar } from "./widgets/Banners";
import { DropZone } from "./widgets/DropZone";
import { ExportButton } from "./widgets/Export";
import { FileButton } from "./widgets/FileButton";
import { GenerateButton } from "./widgets/Generate";
import { HelpButton } from "./widgets/Help";
import { Proposal } from "./widgets/Proposal";
import { ShareButton } from "./widgets/Share";
import { Tabs } from "./widgets/Tabs";
import { Tooltip } from "./widgets/Tooltip";

const SCREENS = { step: StepThrough, compare: Compare, practise: Practise, experiment: Experiment };
const modes = Object.keys(MODES) as Mode[];

function chooseMode(index: number) {
  mode.value = modes[index] ?? mode.value;
}

export function Page() {
  if (paper.value) return <Paper />;
  const Screen = SCREENS[mode.value];
  const isStaged =
    layout.value !== "full" &&
    mode.value !== "experiment" &&
    (mode.value !== "practise" || exercise.value === "predict");
  return (
    <>
      {isStaged ? (
        <Stage />
      ) : (
        <>
          {layout.value !== "embed" && <TopBar />}
          <Heading />
          <LessonBar />
          <Screen />
          {layout.value === "embed" && (
            <footer class="embedded-foot">
              <OpenInFull />
            </footer>
          )}
        </>
      )}
      <Proposal />
      <DropZone />
      <Tooltip />
    </>
  );
}

function TopBar() {
  return (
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
        <FileButton onFiles={([file]) => file && openFile(file)}>Open file</FileButton>
        <GenerateButton />
        <button type="button" onClick={saveFile}>
          Save
        </button>
        <ShareButton />
        <ExportButton />
        <button type="button" onClick={startPresenting}>
          Present
        </button>
        <HelpButton />
      </div>
    </header>
  );
}
