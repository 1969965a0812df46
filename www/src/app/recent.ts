/** What Recent lists, and keeping problems by name. */

import { computed } from "@preact/signals";
import { type Entry, freshId, type Place, visitId } from "../store/records";
import { readLink, writeLink } from "./link";
import { store } from "./store";

/** Of the problems that were only looked at. What the user made is never dropped. */
const MOST_LOOKS = 30;

const visitOf = (problem: string) => store.get("visit", visitId(problem));

export const lastUsed = ({ id, savedAt }: Entry) => Math.max(savedAt, visitOf(id)?.savedAt ?? 0);
export const latestFirst = <T extends Entry>(entries: T[]) =>
  entries.toSorted((a, b) => lastUsed(b) - lastUsed(a) || b.count - a.count);

export const namedProblems = computed(() =>
  store
    .all("problem")
    .filter(({ value }) => value.name !== undefined)
    .sort((a, b) => String(a.value.name).localeCompare(String(b.value.name))),
);

/** A problem that was only looked at is listed once, however often it was opened. */
export const recentProblems = computed(() => {
  const all = latestFirst(store.all("problem").filter(({ value }) => value.name === undefined));
  const contents = all.map(({ value }) => JSON.stringify(value.content));
  const own = new Set(contents.filter((_, at) => all[at]?.isOwn));
  return all.filter(
    ({ isOwn }, at) => isOwn || (!own.has(contents[at] ?? "") && contents.indexOf(contents[at] ?? "") === at),
  );
});

/** Where the problem was last looked at. */
export function placeOf(problem: string): Place {
  const visit = visitOf(problem)?.value;
  const link = { ...readLink(visit?.hash ?? ""), problem: { type: "stored", key: problem } as const };
  return { hash: writeLink(link), work: { ...visit?.work, problem } };
}

export function noteVisit({ hash, work }: Place) {
  if (!work?.problem || !store.get("problem", work.problem)) return;
  const link = readLink(hash);
  const view = writeLink({ ...link, problem: undefined, cursor: { ...link.cursor, layout: undefined } });
  store.put("visit", visitId(work.problem), { hash: view, work }, { isOwn: false });
}

export function forget(id: string) {
  store.remove(id);
  if (visitOf(id)) store.remove(visitId(id));
}

export function forgetOldLooks() {
  const looks = latestFirst(store.all("problem").filter(({ isOwn }) => !isOwn));
  for (const { id } of looks.slice(MOST_LOOKS)) forget(id);
}

/** A problem that had the name loses only that, and stays among the recent ones. */
export function keepByName(name: string, lab: string, file: Uint8Array) {
  for (const { id, value } of namedProblems.value)
    if (value.name === name) store.put("problem", id, { ...value, name: undefined });
  store.put("problem", freshId(), { lab, title: name, name, content: store.attach(file) });
}
