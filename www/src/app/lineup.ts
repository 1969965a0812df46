/** What Compare shows: the chosen algorithm and its rivals. */

import { batch, computed, signal } from "@preact/signals";
import type { RuleIds } from "../store/records";
import {
  algorithmId,
  choiceOf,
  isShared,
  isTyped,
  kind,
  parameters,
  SHARED,
  setAlgorithm,
  setParameters,
} from "./choice";
import { type Choice, labelsOf, writeChoices } from "./core";
import { pageOf } from "./labPage";
import { outline } from "./problem";
import { ruleId, ruleIdsOf, ruleOf, showRule, withLatestRules } from "./ruleText";

const picked = signal<Partial<Record<string, { choices: Choice[]; rules: RuleIds }>>>({});

export const plainly = (algorithm: string): Choice => ({ algorithm, parameters: {} });

export const withShared = (choice: Choice) => ({
  ...choice,
  parameters: { ...parameters.value[SHARED], ...choice.parameters },
});

/** The chosen algorithm. A rule goes by the name that tells it from the user's others. */
const chosen = computed(() => {
  const choice = choiceOf(algorithmId.value);
  return withLatestRules([choice], [isTyped(choice.algorithm) ? ruleId.value : null])[0] ?? choice;
});

export const rivals = computed(() => {
  // Until the user picks, the rival is the first of these that is not the chosen algorithm.
  const usual = [...outline.value.usual]
    .reverse()
    .filter((id) => id !== algorithmId.value)
    .slice(0, 1)
    .map(plainly);
  const beside = (pageOf(kind.value)?.companions?.() ?? [])
    .filter((id) => id !== algorithmId.value)
    .map((id) => ({ algorithm: id, parameters: parameters.value[id] ?? {} }));
  const { choices = beside.length > 0 ? beside : usual, rules } = picked.value[kind.value] ?? {};
  const own = writeChoices([chosen.value]);
  return withLatestRules(choices, rules).filter((rival) => writeChoices([withShared(rival)]) !== own);
});

export const rivalRules = computed(() => ruleIdsOf(rivals.value));
export const lineup = computed(() => [chosen.value, ...rivals.value.map(withShared)]);
export const lineupLabels = computed(() => {
  // What all the algorithms share tells nothing of one that stands alone.
  const own = Object.entries(chosen.value.parameters).filter(([name]) => !isShared(name));
  const alone = { ...chosen.value, parameters: Object.fromEntries(own) };
  return labelsOf(kind.value, rivals.value.length > 0 ? lineup.value : [alone]);
});

/** A rival that is one of the user's rules follows that rule's edits. */
export function setRivals(choices: Choice[] | undefined, rules = ruleIdsOf(choices ?? [])) {
  picked.value = { ...picked.value, [kind.value]: choices && { choices, rules } };
}

/** The first becomes the chosen algorithm. */
export function setLineup([first, ...rest]: Choice[]) {
  batch(() => {
    // What all share stays with the lab's own controls, or a rival would no longer follow them.
    const isOwn = ([name, value]: [string, string]) => !isShared(name) || first?.parameters[name] !== value;
    setRivals(
      rest.map((rival) => ({
        ...rival,
        parameters: Object.fromEntries(Object.entries(rival.parameters).filter(isOwn)),
      })),
    );
    if (!first) return;
    setAlgorithm(first.algorithm);
    const rule = ruleOf(first);
    if (rule) showRule(rule);
    else setParameters(first.algorithm, first.parameters, { afresh: true });
  });
}
