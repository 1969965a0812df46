/** The lab on screen, its chosen algorithm, and its algorithms' parameters. Each lab remembers its own. */

import { computed, effect, signal } from "@preact/signals";
import { type Choice, checkChoice, menus, ruleName } from "./core";
import { ownSignal } from "./ownSignal";
import { outline } from "./problem";
import { ruleText, takeRule } from "./ruleText";

interface Chosen {
  id: string;
  /** By algorithm id. Holds only values that were set, and that passed their check. */
  parameters: Record<string, Record<string, string>>;
}

const byLab = signal<Record<string, Chosen>>({});

export const kind = computed(() => outline.value.kind);
export const lab = computed(() => {
  const found = menus.labs.find((each) => each.kind === kind.value);
  if (!found) throw new Error(`There is no lab “${kind.value}”.`);
  return found;
});
/** A simulation's steps follow its clock. A schedule's are apart from it. */
export const isSimulation = computed(() => lab.value.isSimulation);
const usual = computed((): Chosen => ({ id: outline.value.usual[0], parameters: {} }));
const chosen = computed(() => byLab.value[kind.value] ?? usual.value);
/** The typed one goes by its own name, and is its own pseudocode. */
export const algorithms = computed(() =>
  lab.value.algorithms.map((about) =>
    about.can.isTyped
      ? { ...about, name: ruleName(ruleText.value), pseudocode: ruleText.value.trim().split("\n") }
      : about,
  ),
);
export const algorithmId = computed(() => chosen.value.id);
/** With the chosen rule as it is typed, right or wrong. */
export const parameters = computed((): Chosen["parameters"] => {
  const { id, parameters } = chosen.value;
  return isTyped(id) ? { ...parameters, [id]: { text: ruleText.value } } : parameters;
});
export const algorithm = computed(() => algorithms.value.find(({ id }) => id === algorithmId.value));

export const nameOf = (id: string) => algorithms.value.find((each) => each.id === id)?.name ?? id;
export const abilitiesOf = (id: string) => lab.value.algorithms.find((each) => each.id === id)?.can;
export const isTyped = (id: string) => abilitiesOf(id)?.isTyped ?? false;

/** Stands in place of an algorithm's id, for the parameters that all of the lab's algorithms share. */
export const SHARED = "run";
export const isShared = (name: string) => lab.value.shared.some((each) => each.name === name);

export const baseline = computed(() => (isSimulation.value ? [lab.value.usual.rival] : []));
export const [pickedOverlays, setPickedOverlays] = ownSignal<string[] | undefined>(undefined);
/** The policies whose curves are drawn behind the chosen one's. */
export const overlays = computed(() => (isSimulation.value && pickedOverlays.value) || baseline.value);

export function toggleOverlay(id: string) {
  const shown = overlays.value;
  setPickedOverlays(shown.includes(id) ? shown.filter((each) => each !== id) : [...shown, id]);
}

function change(changes: Partial<Chosen>) {
  byLab.value = { ...byLab.value, [kind.value]: { ...chosen.value, ...changes } };
}

export function choiceOf(id: string, from = chosen.value.parameters): Choice {
  if (isTyped(id)) return { algorithm: id, parameters: { text: ruleText.value } };
  return { algorithm: id, parameters: { ...from[SHARED], ...from[id] } };
}

function withValues(old: Chosen["parameters"], id: string, values: Record<string, string>) {
  const all = { ...old };
  // A rule is work, which outlives the problem and its Undo. Its editor shows any mistake.
  if (isTyped(id) && values.text !== undefined) {
    takeRule(values.text);
    return all;
  }
  for (const [name, value] of Object.entries(values)) {
    const owner = isShared(name) ? SHARED : id;
    all[owner] = { ...all[owner], [name]: value };
  }
  return all;
}

/** Throws, and changes nothing, if a value is wrong. */
export function setParameters(id: string, values: Record<string, string>, { afresh = false } = {}) {
  const changed = withValues({ ...chosen.value.parameters, ...(afresh && { [id]: {} }) }, id, values);
  if (!isTyped(id)) checkChoice(kind.value, choiceOf(id === SHARED ? algorithmId.value : id, changed));
  change({ parameters: changed });
}

/** Throws if the lab has no such algorithm. */
export function setAlgorithm(id: string) {
  checkChoice(kind.value, { algorithm: id, parameters: {} });
  change({ id: id.toLowerCase() });
}

export const clearParameters = () => change({ parameters: {} });

/** As the problem's file asks. Parameters set for another problem, such as a deadline, do not linger. */
export function startAfresh() {
  const { algorithm, parameters } = outline.value.front;
  const id = algorithm?.toLowerCase();
  if (id) change({ id, parameters: withValues({}, id, parameters) });
  else if (outline.value.unsuited.includes(algorithmId.value)) change(usual.value);
  else clearParameters();
}

/** What was chosen for each problem, so that an undo back to it gives the same result again. */
const chosenFor = new Map<number, Chosen>();
let choosing = outline.peek().choosing;
effect(() => {
  const known = choosing === outline.value.choosing ? undefined : chosenFor.get(outline.value.choosing);
  choosing = outline.value.choosing;
  if (known) change(known);
  chosenFor.set(choosing, chosen.value);
});
