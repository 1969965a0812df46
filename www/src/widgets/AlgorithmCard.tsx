import {
  abilitiesOf,
  algorithm,
  algorithmId,
  choiceOf,
  isShared,
  isSimulation,
  parameters,
  setParameters,
} from "../app/choice";
import type { Parameter, Sweep } from "../app/core";
import { frame } from "../app/cursor";
import { offered } from "../app/framing";
import { mode } from "../app/mode";
import { openings } from "../app/problem";
import { summary } from "../app/solving";
import { runStudy } from "../app/studying";
import { CUSTOM, changeSetup, THIS_PROBLEM } from "../app/studySetup";
import { AlgorithmMenu } from "./AlgorithmMenu";
import { CheckedField } from "./CheckedField";
import { EditAsRule, RuleEditor } from "./rule/RuleEditor";

const SEARCH_TERMS =
  "A seeded run starts from Min-min, or on a graph from HEFT. Patience is how long a run may go without a change. " +
  "A seed and a count of iterations replay a search exactly.";

/** The contenders share the chosen one's other parameters. */
function runSweep({ parameter, values, among }: Sweep) {
  const { [parameter]: _, ...others } = choiceOf(algorithmId.value).parameters;
  changeSetup({
    name: CUSTOM,
    settings: { generator: THIS_PROBLEM, ...others, algorithms: among.join(), sweep: parameter, values },
  });
  mode.value = "experiment";
  void runStudy();
}

export function AlgorithmCard() {
  const about = algorithm.value;
  if (!about) return null;
  if (about.can.isTyped) {
    return (
      <section class="card algorithm">
        <h2>Algorithm</h2>
        <AlgorithmMenu among={offered.value} />
        <RuleEditor />
      </section>
    );
  }
  const settings = (
    <Parameters
      owner={about.id}
      isPaired={about.can.hasCourse}
      list={about.parameters.filter(({ name }) => !isShared(name))}
    />
  );
  return (
    <section class="card algorithm">
      <h2>Algorithm</h2>
      <AlgorithmMenu among={offered.value} />
      <p class="idea">{about.idea}</p>
      {!about.can.hasCourse && settings}
      <Pseudocode id={about.id} lines={about.pseudocode} ties={about.ties} />
      {summary.value?.algorithm === about.id &&
        summary.value.remarks.map((remark) => <p class="on-problem">{remark}</p>)}
      {about.can.hasCourse && (
        <details class="search">
          <summary>Settings</summary>
          {settings}
          <p class="source">{SEARCH_TERMS}</p>
        </details>
      )}
      <div class="last-line">
        <EditAsRule />
        {about.can.sweep && (
          <button
            type="button"
            class="quiet as-rule"
            onClick={() => about.can.sweep && runSweep(about.can.sweep)}
          >
            {about.can.sweep.label}
          </button>
        )}
        <details>
          <summary>Source</summary>
          <p class="source">
            {about.source} {about.addition && "It is our addition to the sources."}
            <br />
            {about.complexity}
          </p>
        </details>
      </div>
    </section>
  );
}

function Pseudocode({ id, lines, ties }: { id: string; lines: string[]; ties: string }) {
  // For a moment after a change of algorithm, the run on screen is still the old one's.
  const explanation = summary.value?.algorithm === id ? frame.value?.explanation : undefined;
  return (
    <ol class="pseudocode">
      {lines.map((line, at) => (
        <li
          key={line}
          aria-current={at === explanation?.line ? "step" : undefined}
          style={{ "--indent": line.search(/\S/) }}
        >
          {line}
        </li>
      ))}
      <li class="tie-rule" data-used={Boolean(explanation?.ties.length)}>
        {ties}
      </li>
    </ol>
  );
}

/** Rules that are swept together are ranked under the same conditions: they differ only in what is swept. */
function sharing(owner: string, parameter: string): string[] {
  const sweep = abilitiesOf(owner)?.sweep;
  return sweep && sweep.parameter !== parameter ? sweep.among : [owner];
}

export function Parameters({
  owner,
  list,
  isPaired,
}: {
  owner: string;
  list: Parameter[];
  isPaired?: boolean;
}) {
  return (
    <div
      class="parameters"
      data-part={owner === algorithm.value?.id ? "parameters" : undefined}
      data-paired={isSimulation.value || isPaired}
    >
      {list.map((parameter) => (
        <CheckedField
          key={`${openings.value}.${owner}.${parameter.name}`}
          parameter={parameter}
          value={parameters.value[owner]?.[parameter.name] ?? parameter.default}
          apply={(text) => {
            for (const id of sharing(owner, parameter.name)) setParameters(id, { [parameter.name]: text });
          }}
        />
      ))}
    </div>
  );
}
