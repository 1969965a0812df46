/** The study that is set up in each lab. */

import { batch, computed } from "@preact/signals";
import { fingerprintOf, freshId, type Study, type StudyResults, type StudySetup } from "../store/records";
import { kind, lab } from "./choice";
import { commandLine, menus, readChoices, writeChoices } from "./core";
import { plainly } from "./lineup";
import { shownProblem } from "./openProblems";
import { editor, outline } from "./problem";
import { ruleIdsOf, withLatestRules } from "./ruleText";
import { perLab, store } from "./store";

export const CUSTOM = "custom";
/** These stand in place of a generator's id. */
export const THIS_PROBLEM = "problem";
export const FILES = "files";

/** It has a record once it is changed or run. Until then, it is the set-up that it came with. */
interface ShownStudy {
  id: string;
  setup: StudySetup;
}

const shownStudies = perLab<ShownStudy>("studies");
/** The one that the user last set up, which a paper or “Run 100 like it” only stands in front of. */
const ownStudies = perLab<ShownStudy>("own studies");

const usualStudies = new Map(
  menus.labs.map(({ kind, usual }): [string, ShownStudy] => {
    const settings = { generator: THIS_PROBLEM, ...Object.fromEntries(usual.study) };
    return [kind, { id: freshId(), setup: { name: CUSTOM, settings, seed: "1" } }];
  }),
);

const own = computed(() => {
  const found = ownStudies.of(kind.value) ?? usualStudies.get(kind.value);
  if (!found) throw new Error(`There is no lab “${kind.value}”.`);
  return found;
});
const shown = computed(() => shownStudies.of(kind.value) ?? own.value);
export const studyId = computed(() => shown.value.id);
const recorded = computed(() => store.get("study", studyId.value)?.value.setup ?? shown.value.setup);

/** Whether a set-up that the user has made waits behind the one on show. */
export const hidesOwnStudy = computed(
  () => own.value.id !== studyId.value && ownStudies.of(kind.value) !== undefined,
);

const sorted = (settings: Record<string, string>) => Object.entries(settings).sort();

/** Whether the set-up on show is the one that the lab opens with. */
export const isUsualStudy = computed(() => {
  const told = ({ name, seed, settings }: StudySetup) => JSON.stringify([name, seed, sorted(settings)]);
  const usual = usualStudies.get(kind.value);
  return usual !== undefined && told(usual.setup) === told(recorded.value);
});

/** All that decides which problems a study has. */
function problemsOf({
  name,
  seed,
  settings: { algorithms: _, ...settings },
  files = [],
}: StudySetup): string {
  return JSON.stringify([name, seed, sorted(settings), settings.generator === FILES ? files : []]);
}

/** With the user's rules as they now stand, and only the schedules that answer its problems. */
export const setup = computed((): StudySetup => {
  const { settings, rules, schedules } = recorded.value;
  const latest = rules?.some(Boolean) && {
    algorithms: writeChoices(withLatestRules(readChoices(kind.value, settings.algorithms ?? ""), rules)),
  };
  const problems = problemsOf(recorded.value);
  return {
    ...recorded.value,
    settings: { ...settings, ...latest },
    schedules: schedules?.filter((each) => each.problems === problems),
  };
});

const withRuleIds = (setup: StudySetup): StudySetup => ({
  ...setup,
  rules: ruleIdsOf(readChoices(kind.value, setup.settings.algorithms ?? "")),
});

/** Shows another study, and leaves the one before as it is. If `id` has a record, the set-up of that counts. */
export function showStudy(setup: StudySetup, id = freshId()) {
  shownStudies.set(kind.value, { id, setup: withRuleIds(setup) });
}

/** With the paper's own settings. */
export function showPaper(name: string) {
  const isShown = setup.value.name === name && Object.keys(setup.value.settings).length === 0;
  if (!isShown) showStudy({ name, settings: {}, seed: "1" });
}

export function showOwnStudy() {
  shownStudies.set(kind.value, own.value);
}

function record(setup: StudySetup) {
  const results = store.get("study", studyId.value)?.value.results;
  store.put("study", studyId.value, {
    lab: kind.value,
    problem: shownProblem.value.id.value,
    setup,
    results,
  });
}

export const keepStudy = () => record(recorded.value);

export function keepResults(id: string, results: StudyResults) {
  const study = store.get("study", id)?.value;
  if (study) store.put("study", id, { ...study, results });
}

const version = computed(() => outline.value.version);
const problemFile = computed(() => {
  version.value;
  return editor.file();
});
const problemFingerprint = computed(() => fingerprintOf(problemFile.value));

/** All that fixes the results. They are stale if any of it differs. */
export const inputs = computed(() => {
  const { settings, schedules = [] } = setup.value;
  const problem = settings.generator === THIS_PROBLEM && problemFingerprint.value;
  return JSON.stringify([
    problemsOf(setup.value),
    settings.algorithms,
    schedules.map(({ file }) => file),
    problem,
  ]);
});

export const paper = computed(() => lab.value.papers.find(({ id }) => id === setup.value.name));

export const entrants = computed(() => {
  const listed = setup.value.settings.algorithms;
  if (listed !== undefined) return readChoices(kind.value, listed);
  return lab.value.contenders.map(plainly);
});

/** Schedules that answer other problems than the set-up's are kept, and count again when those come back. */
export function changeSetup({ schedules: given, ...changes }: Partial<Omit<StudySetup, "name">>) {
  const changed = withRuleIds({ ...setup.value, ...changes });
  const problems = problemsOf(changed);
  const all = recorded.value.schedules ?? [];
  const others = all.filter((each) => each.problems !== problems);
  const schedules = given ? [...others, ...given.map((each) => ({ ...each, problems }))] : all;
  batch(() => {
    record({ ...changed, schedules });
    const { name, settings, seed } = changed;
    const study = { id: studyId.value, setup: { name, settings, seed } };
    shownStudies.set(kind.value, study);
    if (name === CUSTOM) ownStudies.set(kind.value, study);
  });
}

/** A blank value is left out. */
export function changeSettings(changes: Record<string, string | undefined>) {
  const all = Object.entries({ ...setup.value.settings, ...changes });
  const kept = all.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
  changeSetup({ settings: Object.fromEntries(kept) });
}

function recipe() {
  const { name, seed, settings } = setup.value;
  const { generator, ...rest } = settings;
  return { name, seed, settings: generator === THIS_PROBLEM || generator === FILES ? rest : settings };
}

export async function withFiles<From, To>(
  study: Study<From>,
  convert: (file: From) => To | Promise<To>,
): Promise<Study<To>> {
  const all = (files: Study<From>["files"]) =>
    Promise.all(files.map(async ({ name, file }) => ({ name, file: await convert(file) })));
  const [files, schedules] = await Promise.all([all(study.files), all(study.schedules)]);
  return { recipe: study.recipe, files, schedules };
}

/** The study on show, with the bytes of its files. */
export function study(): Promise<Study<Uint8Array>> {
  const { settings, files = [], schedules = [] } = setup.value;
  const problem =
    settings.generator === THIS_PROBLEM ? [{ name: "", file: store.attach(problemFile.value) }] : [];
  const problems = settings.generator === FILES ? files : problem;
  return withFiles({ recipe: recipe(), files: problems, schedules }, (file) => store.read(file));
}

/** The same study on the command line. */
export function command(): string {
  const { name, seed, settings } = recipe();
  const {
    settings: { generator },
    files = [],
    schedules = [],
  } = setup.value;
  const problem = generator === THIS_PROBLEM ? ["problem.json"] : [];
  const names = generator === FILES ? files.map(({ name }) => name) : problem;
  return commandLine([
    "study",
    name,
    ...Object.entries(settings).flatMap((pair) => ["--set", pair.join("=")]),
    ...["--seed", seed],
    ...schedules.flatMap(({ name }) => ["--schedules", `${name}.jsonl`]),
    ...(names.length > 0 ? ["--lab", kind.value, "--files", ...names] : []),
  ]);
}
