/** What Compare shows: the chosen algorithm and its rivals. */

import { batch, computed, signal } from "@preact/signals";
import {
  algorithmId,
  choiceOf,
  isShared,
  kind,
  lab,
  parameters,
  SHARED,
  setAlgorithm,
  setParameters,
} from "./choice";
import { type Choice, labelsOf, writeChoices } from "./core";

const picked = signal<Partial<Record<string, Choice[]>>>({});

export const plainly = (algorithm: string): Choice => ({ algorithm, parameters: {} });

const withShared = (choice: Choice) => ({
  ...choice,
  parameters: { ...parameters.value[SHARED], ...choice.parameters },
});

export const rivals = computed(() => {
  // Until the user picks, the rival is the first of these that is not the chosen algorithm.
  const usual = [lab.value.usual.rival, lab.value.usual.algorithm]
    .filter((id) => id !== algorithmId.value)
    .slice(0, 1)
    .map(plainly);
  const own = writeChoices([choiceOf(algorithmId.value)]);
  return (picked.value[kind.value] ?? usual).filter((rival) => writeChoices([withShared(rival)]) !== own);
});

export const lineup = computed(() => [choiceOf(algorithmId.value), ...rivals.value.map(withShared)]);
export const lineupLabels = computed(() => labelsOf(kind.value, lineup.value));

export function setRivals(choices: Choice[] | undefined) {
  picked.value = { ...picked.value, [kind.value]: choices };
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
    setParameters(first.algorithm, first.parameters, { afresh: true });
  });
}
