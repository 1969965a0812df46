/** The lab on screen, its chosen algorithm, and its algorithms' parameters. Each lab remembers its own. */
import { computed, signal } from "@preact/signals";
import { type Choice, checkChoice, type Kind, menus } from "./core";
import { outline } from "./problem";

interface Chosen {
  id: string;
  /** By algorithm id. Holds only values that were set, and that passed their check. */
  parameters: Record<string, Record<string, string>>;
}

const chosen = signal<Record<Kind, Chosen>>({
  bag: { id: "min-min", parameters: {} },
  cube: { id: "ldf", parameters: {} },
});

export const kind = computed(() => outline.value.kind);
export const lab = computed(() => menus.labs.find((each) => each.kind === kind.value));
export const algorithms = computed(() => lab.value?.algorithms ?? []);
export const algorithmId = computed(() => chosen.value[kind.value].id);
export const parameters = computed(() => chosen.value[kind.value].parameters);
export const algorithm = computed(() => algorithms.value.find(({ id }) => id === algorithmId.value));

function change(changes: Partial<Chosen>) {
  chosen.value = { ...chosen.value, [kind.value]: { ...chosen.value[kind.value], ...changes } };
}

export function choiceOf(id: string): Choice {
  return { algorithm: id, parameters: parameters.value[id] ?? {} };
}

/** Throws, and changes nothing, if the value is wrong. */
export function setParameter(id: string, name: string, value: string) {
  const changed = { ...parameters.value[id], [name]: value };
  checkChoice(kind.value, { algorithm: id, parameters: changed });
  change({ parameters: { ...parameters.value, [id]: changed } });
}

/** Throws if the lab has no such algorithm. */
export function setAlgorithm(id: string) {
  checkChoice(kind.value, { algorithm: id, parameters: {} });
  change({ id: id.toLowerCase() });
}

/** As the problem's file asks. Parameters set for another problem, such as a deadline, do not linger. */
export function startAfresh() {
  const { algorithm, parameters } = outline.value.front;
  const id = algorithm?.toLowerCase();
  change(id ? { id, parameters: { [id]: parameters } } : { parameters: {} });
}
