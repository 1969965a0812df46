/** The user's rules that have no mistake, to tick as contenders. */

import { computed } from "@preact/signals";
import { algorithm, algorithms, kind } from "../../app/choice";
import type { Choice } from "../../app/core";
import { labelsOf, readRule, writeChoices } from "../../app/core";
import { goodRuleText, hasOwnRule, keptRules } from "../../app/ruleText";

export const ownRules = computed((): Choice[] => {
  const typed = algorithms.value.find(({ can }) => can.isTyped);
  const texts = new Set([
    ...(hasOwnRule.value || algorithm.value === typed ? [goodRuleText.value] : []),
    ...keptRules.value,
  ]);
  return typed
    ? [...texts]
        .filter((text) => !readRule(text).mistake)
        .map((text) => ({ algorithm: typed.id, parameters: { text } }))
    : [];
});

export const isSame = (one: Choice, other: Choice) => writeChoices([one]) === writeChoices([other]);

interface Props {
  ticked: Choice[];
  onToggle(rule: Choice, isTicked: boolean): void;
}

export function RuleTicks({ ticked, onToggle }: Props) {
  const labels = labelsOf(kind.value, ownRules.value);
  return ownRules.value.length === 0 ? null : (
    <>
      <h3>Your rules</h3>
      <ol class="ticks" data-long aria-label="Your rules">
        {ownRules.value.map((rule, at) => {
          const isTicked = ticked.some((each) => isSame(each, rule));
          return (
            <li key={labels[at]}>
              <label class="tick">
                <input
                  type="checkbox"
                  checked={isTicked}
                  disabled={isTicked && ticked.length === 1}
                  onChange={() => onToggle(rule, isTicked)}
                />
                <span>{labels[at]}</span>
              </label>
            </li>
          );
        })}
      </ol>
    </>
  );
}
