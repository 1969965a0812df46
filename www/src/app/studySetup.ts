/** The experiment that is set up in each lab. */

import { computed, signal } from "@preact/signals";
import { algorithms, kind, lab } from "./choice";
import { readChoices, type StudyRecipe } from "./core";
import { plainly } from "./lineup";
import { editor } from "./problem";
import type { Study } from "./studyService";

export const CUSTOM = "custom";
/** These stand in place of a generator's id. */
export const [THIS_PROBLEM, FILES] = ["problem", "files"];

interface Chosen extends StudyRecipe {
  files?: Uint8Array[];
  schedules?: Study["schedules"];
}

const chosen = signal<Partial<Record<string, Chosen>>>({});

export const usualRecipe = (): StudyRecipe => ({
  name: CUSTOM,
  settings: { generator: THIS_PROBLEM, ...Object.fromEntries(lab.value.usual.study) },
  seed: "1",
});
export const setup = computed((): Chosen => chosen.value[kind.value] ?? usualRecipe());
export const paper = computed(() => lab.value.papers.find(({ id }) => id === setup.value.name));

export const entrants = computed(() => {
  const listed = setup.value.settings.algorithms;
  if (listed !== undefined) return readChoices(kind.value, listed);
  return algorithms.value.filter(({ can }) => !can.isSearch).map(({ id }) => plainly(id));
});

/** Other programs' schedules answer one set of problems, and so go with any change. */
export function changeSetup(changes: Partial<Chosen>) {
  chosen.value = { ...chosen.value, [kind.value]: { ...setup.value, schedules: undefined, ...changes } };
}

/** A blank value is left out. */
export function changeSettings(changes: Record<string, string | undefined>) {
  const all = Object.entries({ ...setup.value.settings, ...changes });
  const kept = all.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
  changeSetup({
    settings: Object.fromEntries(kept),
    ...(Object.keys(changes).join() === "algorithms" && { schedules: setup.value.schedules }),
  });
}

export function study(): Study {
  const { name, seed, files = [], schedules = [] } = setup.value;
  const { generator, ...rest } = setup.value.settings;
  const own = generator === THIS_PROBLEM ? [editor.document()] : generator === FILES ? files : undefined;
  return { recipe: { name, seed, settings: own ? rest : setup.value.settings }, files: own ?? [], schedules };
}

/** The same study on the command line. */
export function command(): string {
  const { recipe, files } = study();
  const quoted = (word: string) => (/^[\w=,:./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const settings = Object.entries(recipe.settings).map((pair) => `--set ${quoted(pair.join("="))}`);
  return [
    "schedlab study",
    recipe.name,
    ...settings,
    "--seed",
    quoted(recipe.seed),
    ...(files.length > 0 ? ["--files FILE…"] : []),
  ].join(" ");
}
