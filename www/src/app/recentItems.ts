/** Each piece of work as a line of Recent: what it is called, and the way to it. */

import { computed } from "@preact/signals";
import type { Entry, Place, StudyRecord, WorkIds } from "../store/records";
import { goTo, places } from "./address";
import { kind } from "./choice";
import { type LabMenu, menus } from "./core";
import { isAtDoor } from "./door";
import { type Link, readLink, writeLink } from "./link";
import { openCopy } from "./opening";
import { shownProblem } from "./openProblems";
import { lastUsed, latestFirst, namedProblems, placeOf, recentProblems } from "./recent";
import { rules } from "./ruleText";
import { store } from "./store";
import { FILES, THIS_PROBLEM } from "./studySetup";

export interface RecentItem {
  id: string;
  name: string;
  detail: string;
  usedAt: number;
  /** What is on screen cannot be deleted, as its next change would bring it back. */
  isOnScreen?: boolean;
  open(): Promise<unknown>;
}

const labOf = (wanted: string) => menus.labs.find((lab) => lab.kind === wanted);
const details = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(", ");

function problemItem(entry: Entry<"problem">): RecentItem {
  const { id, isOwn, value } = entry;
  return {
    id,
    name: value.name ?? (value.title || "Your problem"),
    detail: details(labOf(value.lab)?.name, !isOwn && "only looked at"),
    usedAt: lastUsed(entry),
    isOnScreen: !isAtDoor.value && id === shownProblem.value.id.value,
    open: () => (value.name === undefined ? goTo(placeOf(id)) : openCopy(id)),
  };
}

/** Goes to a view of the given problem, or else of the one that this tab has in the lab. */
function goToView(lab: LabMenu, view: Partial<Link>, work: WorkIds) {
  const isThere = work.problem !== undefined && store.get("problem", work.problem) !== undefined;
  const example: Place = { hash: `#example=${lab.examples[0]?.id}` };
  const place = isThere ? placeOf(work.problem ?? "") : (places.of(lab.kind) ?? example);
  const link = { ...readLink(place.hash), cursor: {}, study: {}, ...view };
  return goTo({ hash: writeLink(link), work: { ...place.work, ...work, problem: place.work?.problem } });
}

function ruleItem({ id, savedAt, value }: Entry<"rule">): RecentItem[] {
  const typedIn = (lab?: LabMenu) => lab?.algorithms.find(({ can }) => can.isTyped)?.id;
  const lab = [!isAtDoor.value && kind.value, value.lab].map((each) => labOf(each || "")).find(typedIn);
  const algorithm = typedIn(lab);
  const name = rules.value.find((rule) => rule.id === id)?.name;
  if (!lab || !algorithm || !name) return [];
  const view = { algorithm, parameters: { [algorithm]: { text: value.text } } };
  return [{ id, name, detail: "Rule", usedAt: savedAt, open: () => goToView(lab, view, { rule: id }) }];
}

function studyName(
  lab: LabMenu,
  { setup: { name, settings, files = [] }, problem = "" }: StudyRecord,
): string {
  const paper = lab.papers.find(({ id }) => id === name);
  if (paper) return paper.name;
  if (settings.generator === FILES)
    return `Study of ${files.length === 1 ? "1 file" : `${files.length} files`}`;
  if (settings.generator === THIS_PROBLEM)
    return `Study of ${store.get("problem", problem)?.value.title || "a problem"}`;
  return `Study of ${lab.generators.find(({ id }) => id === settings.generator)?.name ?? "random problems"}`;
}

function studyItem({ id, savedAt, value }: Entry<"study">): RecentItem[] {
  const lab = labOf(value.lab);
  if (!lab) return [];
  const { name, settings, seed } = value.setup;
  const view = { cursor: { study: name }, study: { ...settings, seed } };
  return [
    {
      id,
      name: studyName(lab, value),
      detail: details(lab.name, value.results ? "with results" : "not run"),
      usedAt: savedAt,
      open: () => goToView(lab, view, { study: id, problem: value.problem }),
    },
  ];
}

export const namedItems = computed(() => namedProblems.value.map(problemItem));

export const recentItems = computed(() =>
  [
    ...recentProblems.value.map(problemItem),
    ...latestFirst(store.all("rule")).flatMap(ruleItem),
    ...latestFirst(store.all("study")).flatMap(studyItem),
  ].sort((a, b) => b.usedAt - a.usedAt),
);
