import { Dices } from "lucide-preact";
import {
  algorithmId,
  choiceOf,
  isShared,
  lab,
  overlays,
  parameters,
  SHARED,
  setParameters,
} from "../../app/choice";
import { type Choice, freshSeed, type Parameter } from "../../app/core";
import { lineup } from "../../app/lineup";
import { mode, setMode } from "../../app/mode";
import { asUndoStep } from "../../app/problem";
import { runStudy } from "../../app/studying";
import { CUSTOM, showStudy, THIS_PROBLEM } from "../../app/studySetup";
import { Parameters } from "../../widgets/AlgorithmCard";
import { Dropdown } from "../../widgets/Dropdown";

const MEANING =
  "With one seed, every policy meets the same tasks. The metrics leave out the tasks of the warm-up. " +
  "Two or more replications give them 95% intervals, and the pictures show the first.";

/** These runs are long enough to come near the theory at a utilisation of 90%. */
const AGAINST_LOAD = {
  sweep: "utilisation",
  values: "30,40,50,60,70,80,90",
  trials: "8",
  tasks: "40000",
  warmup: "4000",
};

function written({ algorithm, parameters }: Choice) {
  const own = Object.entries(parameters).filter(([name]) => !isShared(name));
  return [algorithm, ...own.map(([name, value]) => `${name}=${value}`)].join(":");
}

/** Runs the policies that are on screen, with their own parameters. */
function studyAgainstLoad() {
  const ids = [...new Set([algorithmId.value, ...overlays.value])];
  const choices = mode.value === "compare" ? lineup.value : ids.map((id) => choiceOf(id));
  showStudy({
    name: CUSTOM,
    seed: "1",
    settings: { generator: THIS_PROBLEM, algorithms: choices.map(written).join(), ...AGAINST_LOAD },
  });
  setMode("experiment");
  void runStudy();
}

export function RunCard() {
  const settingOf = ({ name, default: usual }: Parameter) => parameters.value[SHARED]?.[name] ?? usual;
  const [length, ...others] = lab.value.shared;
  const changed = others.filter((each) => settingOf(each) !== each.default);
  return (
    <section class="card run" aria-label="Simulation">
      <Dropdown label={`${length ? settingOf(length) : ""} tasks`} class="quiet run-length">
        <Parameters owner={SHARED} list={lab.value.shared} />
        <button type="button" onClick={() => asUndoStep(() => setParameters(SHARED, { seed: freshSeed() }))}>
          <Dices /> New seed
        </button>
        <p class="remark">{MEANING}</p>
      </Dropdown>
      {mode.value !== "practise" && (
        <button type="button" onClick={studyAgainstLoad}>
          Response against load
        </button>
      )}
      {changed.length > 0 && (
        <p class="remark">{changed.map((each) => `${each.label}: ${settingOf(each)}.`).join(" ")}</p>
      )}
    </section>
  );
}
