/** The experiment that is set up in each lab. */

import { batch, computed, signal } from "@preact/signals";
import { algorithms, kind, lab } from "./choice";
import { commandLine, readChoices, type StudyRecipe } from "./core";
import { plainly } from "./lineup";
import { editor, outline } from "./problem";
import type { Study } from "./studyService";
import { keepInTab, keptInTab } from "./tabStorage";

export const CUSTOM = "custom";
/** These stand in place of a generator's id. */
export const [THIS_PROBLEM, FILES] = ["problem", "files"];

interface Chosen extends StudyRecipe {
  files?: Study["files"];
  schedules?: Study["schedules"];
}

/** By lab and name, so that a look at a paper leaves the user's own set-up as it was. */
const chosen = signal<Partial<Record<string, Chosen>>>({});
const shownNames = signal<Partial<Record<string, string>>>({});

const usualRecipe = (): StudyRecipe => ({
  name: CUSTOM,
  settings: { generator: THIS_PROBLEM, ...Object.fromEntries(lab.value.usual.study) },
  seed: "1",
});

function setupOf(name: string): Chosen {
  const key = `${kind.value} ${name}`;
  return (
    chosen.value[key] ??
    keptInTab<StudyRecipe>("study", key) ??
    (name === CUSTOM ? usualRecipe() : { name, settings: {}, seed: "1" })
  );
}

export const setup = computed(() => setupOf(shownNames.value[kind.value] ?? CUSTOM));

export function showSetup(name: string) {
  shownNames.value = { ...shownNames.value, [kind.value]: name };
}

/** All that fixes the results. They are stale if any of it differs. */
export const inputs = computed((): unknown[] => {
  const { name, seed, settings, files, schedules } = setup.value;
  return [
    JSON.stringify([name, seed, Object.entries(settings).sort()]),
    files,
    schedules,
    settings.generator === THIS_PROBLEM && outline.value.version,
  ];
});

export const paper = computed(() => lab.value.papers.find(({ id }) => id === setup.value.name));

export const entrants = computed(() => {
  const listed = setup.value.settings.algorithms;
  if (listed !== undefined) return readChoices(kind.value, listed);
  return algorithms.value
    .filter(({ can }) => can.isUsual && !can.isSearch && !can.isTyped)
    .map(({ id }) => plainly(id));
});

/** Other programs' schedules answer one set of problems, and so go with any change. */
export function changeSetup(changes: Partial<Chosen>) {
  const changed = {
    ...setupOf(changes.name ?? setup.value.name),
    schedules: undefined,
    ...changes,
  };
  const { name, settings, seed } = changed;
  keepInTab("study", `${kind.value} ${name}`, { name, settings, seed });
  batch(() => {
    chosen.value = { ...chosen.value, [`${kind.value} ${name}`]: changed };
    showSetup(name);
  });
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
  const own =
    generator === THIS_PROBLEM
      ? [{ name: "", document: editor.document() }]
      : generator === FILES
        ? files
        : undefined;
  return { recipe: { name, seed, settings: own ? rest : setup.value.settings }, files: own ?? [], schedules };
}

/** The same study on the command line. */
export function command(): string {
  const { recipe, files, schedules } = study();
  return commandLine([
    "study",
    recipe.name,
    ...Object.entries(recipe.settings).flatMap((pair) => ["--set", pair.join("=")]),
    ...["--seed", recipe.seed],
    ...schedules.flatMap(({ name }) => ["--schedules", `${name}.jsonl`]),
    ...(files.length > 0 ? ["--lab", kind.value, "--files"] : []),
    ...files.map(({ name }) => name || "problem.json"),
  ]);
}
