/** The chosen algorithm, and every algorithm's parameters. */
import { batch, computed, signal } from "@preact/signals";
import { type Choice, checkChoice, menus } from "./core";

export const algorithmId = signal("min-min");

/** By algorithm id. Holds only values that were set, and that passed their check. */
export const parameters = signal<Record<string, Record<string, string>>>({});

export const algorithm = computed(() => menus.algorithms.find(({ id }) => id === algorithmId.value));

export function choiceOf(id: string): Choice {
  return { algorithm: id, parameters: parameters.value[id] ?? {} };
}

/** Throws, and changes nothing, if the value is wrong. */
export function setParameter(id: string, name: string, value: string) {
  const changed = { ...parameters.value[id], [name]: value };
  checkChoice({ algorithm: id, parameters: changed });
  parameters.value = { ...parameters.value, [id]: changed };
}

/** Throws if there is no such algorithm. */
export function setAlgorithm(id: string) {
  checkChoice({ algorithm: id, parameters: {} });
  algorithmId.value = id.toLowerCase();
}

/** As a problem file asks. */
export function startWith(id: string, given: Record<string, string>) {
  batch(() => {
    setAlgorithm(id);
    parameters.value = { [algorithmId.value]: given };
  });
}
