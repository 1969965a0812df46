/** The rule that is typed in each lab, and the others that the user has made. */

import { computed } from "@preact/signals";
import { freshId, type RuleIds } from "../store/records";
import { type Choice, menus, readRule, ruleName } from "./core";
import { outline } from "./problem";
import { perLab, store } from "./store";

/** A longer name is cut, to leave room for its number. */
const MOST_IN_NUMBERED_NAME = 34;

/** It has a record from its first edit on. Until then, it is the text that it came with. */
export interface Rule {
  id: string;
  text: string;
}

const chosen = perLab<Rule>("rules");
const labKind = computed(() => outline.value.kind);

/** Under a name that does not pass for the original's. */
export const asOwn = (text: string) => text.replace(/^# /, "# My ");

const starters = new Map(
  menus.labs.map(({ kind, gallery, usual }): [string, Rule] => {
    const text = asOwn(gallery.find(({ sameAs }) => sameAs === usual.algorithm)?.text ?? "");
    return [kind, { id: freshId(), text }];
  }),
);

const current = computed(
  () => chosen.of(labKind.value) ?? starters.get(labKind.value) ?? { id: "", text: "" },
);
export const hasOwnRule = computed(() => chosen.of(labKind.value) !== undefined);
export const ruleId = computed(() => current.value.id);
export const ruleText = computed(() => store.get("rule", ruleId.value)?.value.text ?? current.value.text);
export const ruleReading = computed(() => readRule(ruleText.value));

export interface NamedRule extends Rule {
  /** No other rule has it. */
  name: string;
  /** The text with that name as its heading, so that every result, link and file of a race bears it. */
  raced: string;
  isKept: boolean;
}

const withHeading = (text: string, name: string) =>
  text.replace(/^(\s*)#.*\n?|^/, (_, lead = "") => `${lead}# ${name}\n`);

/** The kept rules, oldest first, and then the one in the editor if that is not kept. */
export const rules = computed((): NamedRule[] => {
  const kept = store
    .all("rule")
    .filter(({ id, value }) => value.text.trim() || id === ruleId.value)
    .sort((a, b) => a.value.madeAt - b.value.madeAt || a.id.localeCompare(b.id))
    .map(({ id, value }) => ({ id, text: value.text, isKept: true }));
  const all = kept.some(({ id }) => id === ruleId.value)
    ? kept
    : [...kept, { ...current.value, isKept: false }];
  const taken = new Set<string>();
  return all.map((rule) => {
    const own = ruleName(rule.text);
    let name = own;
    for (let number = 2; taken.has(name); number++)
      name = `${[...own].slice(0, MOST_IN_NUMBERED_NAME).join("")} #${number}`;
    taken.add(name);
    return { ...rule, name, raced: name === own ? rule.text : withHeading(rule.text, name) };
  });
});

export const ruleOf = ({ parameters }: Choice) => rules.value.find(({ raced }) => raced === parameters.text);

export const ruleIdsOf = (choices: Choice[]): RuleIds => choices.map((choice) => ruleOf(choice)?.id ?? null);

/** The choices, with each of the user's rules as it now stands. */
export function withLatestRules(choices: Choice[], ids: RuleIds = []): Choice[] {
  return choices.map((choice, at) => {
    const rule = ids[at] ? rules.value.find(({ id }) => id === ids[at]) : undefined;
    return rule ? { ...choice, parameters: { text: rule.raced } } : choice;
  });
}

/** Why these cannot be raced, if one of them is a rule with a mistake. */
export function mistakeAmong(choices: Choice[]): string | undefined {
  for (const choice of choices) {
    const { text } = choice.parameters;
    const mistake = text === undefined ? null : readRule(ruleOf(choice)?.text ?? text).mistake;
    if (mistake) return `The rule “${ruleName(text ?? "")}” has a mistake, so it cannot run: ${mistake.text}`;
  }
  return undefined;
}

/** Puts a rule in the editor. If it has a record, the text of that counts. */
export function showRule({ id, text }: Rule) {
  chosen.set(labKind.value, { id, text });
}

/** From a link, a file or the published rules. It is a new rule, so that editing it changes no other. */
export function takeRule(text: string) {
  showRule({ id: text === ruleText.value ? ruleId.value : freshId(), text });
}

function record(id: string, text: string) {
  const latest = Math.max(Date.now(), ...store.all("rule").map(({ value }) => value.madeAt + 1));
  store.put("rule", id, { lab: labKind.value, madeAt: latest, ...store.get("rule", id)?.value, text });
}

export function editRule(text: string) {
  record(ruleId.value, text);
  showRule({ id: ruleId.value, text });
}

/** The copy stays as it is, while the rule in the editor is edited further. */
export function keepCopy() {
  editRule(ruleText.value);
  record(freshId(), ruleText.value);
}
