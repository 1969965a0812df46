/** The user's rules, to tick as contenders. */

import { computed } from "@preact/signals";
import { algorithm, algorithms } from "../../app/choice";
import type { Choice } from "../../app/core";
import { readRule, ruleName, writeChoices } from "../../app/core";
import { hasOwnRule, rules } from "../../app/ruleText";

export const ownRules = computed((): Choice[] => {
  const typed = algorithms.value.find(({ can }) => can.isTyped);
  const isInUse = hasOwnRule.value || algorithm.value === typed;
  const listed = rules.value.filter(({ isKept }) => isKept || isInUse);
  return typed ? listed.map(({ raced }) => ({ algorithm: typed.id, parameters: { text: raced } })) : [];
});

export const isSame = (one: Choice, other: Choice) => writeChoices([one]) === writeChoices([other]);

interface Props {
  ticked: Choice[];
  onToggle(rule: Choice, isTicked: boolean): void;
}

export function RuleTicks({ ticked, onToggle }: Props) {
  return ownRules.value.length === 0 ? null : (
    <>
      <h3>Your rules</h3>
      <ol class="ticks" data-long aria-label="Your rules">
        {ownRules.value.map((rule) => {
          const { text = "" } = rule.parameters;
          const hasMistake = readRule(text).mistake !== null;
          const isTicked = ticked.some((each) => isSame(each, rule));
          return (
            <li key={ruleName(text)}>
              <label class="tick">
                <input
                  type="checkbox"
                  checked={isTicked}
                  disabled={isTicked ? ticked.length === 1 : hasMistake}
                  onChange={() => onToggle(rule, isTicked)}
                />
                <span>{ruleName(text)}</span>
                {hasMistake && <span class="result">has a mistake</span>}
              </label>
            </li>
          );
        })}
      </ol>
    </>
  );
}
