/** The rule that is typed in each lab, and the earlier ones that this browser keeps. */

import { batch, computed, signal } from "@preact/signals";
import { menus, readRule } from "./core";
import { outline } from "./problem";
import { inBrowserStorage, keepInTab, keptInTab } from "./tabStorage";

/** Each kept rule is a key of its own, so that no tab overwrites another's. */
const KEPT = "schedlab rule:";

interface Typed {
  text: string;
  /** The latest text without a mistake. */
  good: string;
  /** Whether an edit takes its place among the kept rules, rather than adding to them. */
  isReplaced: boolean;
}

const byLab = signal<Partial<Record<string, Typed>>>({});
const labKind = computed(() => outline.value.kind);

/** Under a name that does not pass for the original's. */
export const asOwn = (text: string) => text.replace(/^# /, "# My ");

const starter = computed((): Typed => {
  const { gallery = [], usual } = menus.labs.find(({ kind }) => kind === labKind.value) ?? {};
  const text = asOwn(gallery.find(({ sameAs }) => sameAs === usual?.algorithm)?.text ?? "");
  return { text, good: text, isReplaced: false };
});

const own = computed(() => byLab.value[labKind.value] ?? keptInTab<Typed>("rule", labKind.value));
export const hasOwnRule = computed(() => own.value !== undefined);
export const ruleText = computed(() => (own.value ?? starter.value).text);
export const goodRuleText = computed(() => (own.value ?? starter.value).good);
export const ruleReading = computed(() => readRule(ruleText.value));

const listKept = () =>
  inBrowserStorage((storage) => Object.keys(storage))
    ?.flatMap((key) => (key.startsWith(KEPT) ? [key.slice(KEPT.length)] : []))
    .sort() ?? [];

export const keptRules = signal(listKept());
addEventListener("storage", () => {
  keptRules.value = listKept();
});

function changeKept(change: (storage: Storage) => void) {
  inBrowserStorage(change);
  keptRules.value = listKept();
}

export const forgetRule = (text: string) => changeKept((storage) => storage.removeItem(KEPT + text));

function show(text: string, isReplaced: boolean) {
  const typed = { text, good: readRule(text).mistake ? goodRuleText.value : text, isReplaced };
  keepInTab("rule", labKind.value, typed);
  byLab.value = { ...byLab.value, [labKind.value]: typed };
}

/** From a link, a file or a list. The rule before it stays among the kept ones. */
export function takeRule(text: string) {
  if (text !== own.value?.text) show(text, false);
}

export function editRule(text: string) {
  const before = own.value;
  batch(() => {
    changeKept((storage) => {
      if (text.trim()) storage.setItem(KEPT + text, "");
      if (before?.isReplaced && before.text !== text) storage.removeItem(KEPT + before.text);
    });
    show(text, true);
  });
}

/** The next edit begins another rule. */
export function keepRule() {
  changeKept((storage) => storage.setItem(KEPT + ruleText.value, ""));
  show(ruleText.value, false);
}
