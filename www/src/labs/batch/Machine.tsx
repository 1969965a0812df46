/** What the table of jobs does not hold: the machine, and what the scheduler is told. */
import { parameters, SHARED, setParameters } from "../../app/choice";
import type { Outline } from "../../app/core";
import { mode } from "../../app/mode";
import { adjust, openings, outline, settle } from "../../app/problem";
import { runStudy } from "../../app/studying";
import { showPaper } from "../../app/studySetup";
import { CheckedField } from "../../widgets/CheckedField";
import { Command, Dropdown, Switch } from "../../widgets/Dropdown";
import { PercentSlider } from "../../widgets/Settings";

export const processorsOf = ({ values }: Outline) => Number(values[0]?.value);

function tryDoubling() {
  showPaper("mualem");
  mode.value = "experiment";
  void runStudy();
}

const hasExactEstimates = () => parameters.value[SHARED]?.estimates?.toLowerCase() === "exact";

export function Estimates() {
  const inflate = parameters.value[SHARED]?.inflate ?? "100";
  return (
    <PercentSlider
      label={hasExactEstimates() ? "Exact estimates" : "Estimates"}
      value={inflate}
      min={50}
      max={500}
      onSlide={(percent) => setParameters(SHARED, { inflate: percent })}
    />
  );
}

export function Machine() {
  const processors = outline.value.values[0];
  const isExact = hasExactEstimates();
  return (
    <div class="machine" onFocusOut={settle}>
      {processors && (
        <CheckedField
          key={openings.value}
          {...processors}
          apply={(text) => adjust(processors.parameter.name, text)}
        />
      )}
      <Dropdown label="What if" class="quiet">
        <Switch
          label="Make the estimates exact"
          isOn={isExact}
          onClick={() => setParameters(SHARED, { estimates: isExact ? "given" : "exact" })}
        />
        <Command
          name="Do doubled estimates harm?"
          detail="Try Mu’alem and Feitelson’s finding on 200 generated workloads"
          run={tryDoubling}
        />
      </Dropdown>
    </div>
  );
}
