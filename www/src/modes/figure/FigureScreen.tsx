/** A figure as the whole page, with its way out. */

import { heading, layout } from "../../app/framing";
import { writeLink } from "../../app/link";
import { MODES, type Mode, mode, setMode } from "../../app/mode";
import { chooseParts, shownParts } from "../../app/parts";
import { currentLink } from "../../app/place";
import { stopPresenting } from "../../app/presenting";
import { Dropdown } from "../../widgets/Dropdown";
import { Menu } from "../../widgets/Menu";
import { PartTicks } from "../../widgets/PartTicks";
import { ExampleMenu } from "../../widgets/ProblemCard";
import { Figure } from "./Figure";

const STAGED_MODES = (["step", "compare", "practise"] as const).map((each) => [each, MODES[each]] as const);

export function OpenInFull() {
  const link = currentLink();
  const cursor = { ...link.cursor, layout: undefined, show: undefined };
  return (
    <a
      href={writeLink({ ...link, cursor })}
      target={layout.value === "embed" ? "_blank" : undefined}
      rel="noopener"
    >
      Open in Schedlab
    </a>
  );
}

export function FigureScreen() {
  const isPresenting = layout.value === "present";
  const { title, note } = heading.value;
  return (
    <main class="figure-screen">
      <Figure parts={shownParts.value} title={title} note={isPresenting ? undefined : note}>
        {isPresenting ? <PresenterTools /> : <OpenInFull />}
      </Figure>
    </main>
  );
}

/** A whole lecture can be given from here. */
function PresenterTools() {
  const pickMode = (picked: Mode) => {
    setMode(picked);
  };
  return (
    <>
      <Dropdown label="Show">
        <div class="field">
          <label for="presented">Problem</label>
          <ExampleMenu id="presented" />
        </div>
        <Menu label="Mode" value={mode.value} options={STAGED_MODES} onPick={pickMode} />
        <PartTicks parts={shownParts.value} onChange={chooseParts} />
      </Dropdown>
      <button type="button" title="Esc" onClick={stopPresenting}>
        Exit
      </button>
    </>
  );
}
