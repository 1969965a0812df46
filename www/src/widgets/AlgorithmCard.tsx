import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { algorithm, algorithms, parameters, setParameter } from "../app/choice";
import { messageOf, type Parameter } from "../app/core";
import { frame } from "../app/player";
import { ask, summary } from "../app/solving";
import { groups } from "./groups";
import { ParameterField } from "./ParameterField";

export function AlgorithmCard() {
  const about = algorithm.value;
  if (!about) return null;
  return (
    <section class="card algorithm">
      <h2>
        <label for="algorithm">Algorithm</label>
      </h2>
      <select
        id="algorithm"
        class="chooser"
        value={about.id}
        onChange={(event) => ask(event.currentTarget.value)}
      >
        {groups(algorithms.value, (each) => each.family).map(([family, members]) => (
          <optgroup key={family} label={family}>
            {members.map(({ id, name, addition }) => (
              <option key={id} value={id}>
                {addition ? `${name} (our addition)` : name}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <p class="idea">{about.idea}</p>
      {about.parameters.map((parameter) => (
        <AlgorithmParameter key={`${about.id}.${parameter.name}`} id={about.id} parameter={parameter} />
      ))}
      <Pseudocode id={about.id} lines={about.pseudocode} ties={about.ties} />
      {summary.value?.algorithm === about.id &&
        summary.value.remarks.map((remark) => <p class="on-problem">{remark}</p>)}
      <p class="source">
        {about.source}
        <br />
        {about.complexity}
      </p>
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

function AlgorithmParameter({ id, parameter }: { id: string; parameter: Parameter }) {
  const value = parameters.value[id]?.[parameter.name] ?? parameter.default;
  const wrong = useSignal<{ text: string; error: string } | undefined>(undefined);
  useEffect(() => {
    wrong.value = undefined;
  }, [value]);
  const change = (text: string) => {
    try {
      setParameter(id, parameter.name, text);
      wrong.value = undefined;
    } catch (error) {
      wrong.value = { text, error: `${messageOf(error)} The chart still uses ${value || "the default"}.` };
    }
  };
  return (
    <>
      <ParameterField
        parameter={parameter}
        value={wrong.value?.text ?? value}
        isWrong={!!wrong.value}
        onChange={change}
      />
      {wrong.value && (
        <p class="error" role="alert">
          {wrong.value.error}
        </p>
      )}
    </>
  );
}
