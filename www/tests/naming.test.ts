/** A result stands under the name of what made it, and a view of one problem does not follow to another. */

import { expect, test, vi } from "vitest";
import { freshBrowser } from "./fakes/browser";
import { openTab } from "./page";

const rule = (least) => `# Mine\npick t\nplace on m with least ${least}`;
const asChoice = ({ raced }) => ({ algorithm: "rule", parameters: { text: raced } });

async function withRules(...texts) {
  const page = await openTab(freshBrowser(), "#example=lecture");
  for (const text of texts) {
    page.takeRule(text);
    page.editRule(text);
  }
  return page;
}

test("the figure that ranks stays with its problem", async () => {
  const page = await openTab(freshBrowser(), "#example=lecture");
  const figure = () => page.lab.value.objectives[page.objective.value].key;
  await page.pickLab("batch");
  expect(page.objective.value).toBe(0);
  expect(figure()).not.toBe("makespan");
  await page.follow("#example=due-dates&rank=max_lateness");
  await page.pickExample("lecture");
  expect(figure()).toBe("makespan");
  await page.go(-1);
  expect(figure()).toBe("max_lateness");
});

test("of three rules with one name, the third is raced as the third, here and in another browser", async () => {
  const page = await withRules(rule("finish(t, m)"), rule("time(t, m)"), rule("free(m)"));
  page.setAlgorithm("mct");
  await page.pickMode("compare");
  page.setRivals([asChoice(page.rules.value[2])]);
  const link = page.currentPlace.value.hash;
  for (const tab of [page, await openTab(freshBrowser(), link)]) {
    expect(tab.lineupLabels.value).toEqual(["MCT", "Mine #3"]);
    expect(tab.lineup.value[1].parameters.text).toContain("least free(m)");
  }
});

test("a rule with a mistake is not raced as its older text, nor in another browser as the starter", async () => {
  const page = await withRules(rule("finish(t, m)"));
  page.setAlgorithm("rule");
  await page.pickMode("compare");
  const expectRefusal = async (tab) => {
    await vi.waitUntil(() => tab.status.value.type !== "working", 20_000);
    expect(tab.status.value.message).toMatch(/^The rule “Mine” has a mistake/);
    expect(tab.view.value).toBeUndefined();
  };
  await page.solveOnChange();
  await vi.waitUntil(() => page.status.value.type === "ready", 20_000);
  page.editRule(rule("finnish(t, m)"));
  await expectRefusal(page);
  const other = await openTab(freshBrowser(), page.currentPlace.value.hash);
  await other.solveOnChange();
  await expectRefusal(other);
});

test("editing a rule marks a study of it as changed, and Run takes the new text", async () => {
  const page = await withRules(rule("finish(t, m)"));
  await page.pickMode("experiment");
  const algorithms = page.writeChoices([page.plainly("mct"), asChoice(page.rules.value[0])]);
  page.changeSetup({ settings: { generator: "problem", algorithms, trials: "1" } });
  await page.runStudy();
  expect(page.isOutdated.value).toBe(false);
  page.editRule(rule("time(t, m)"));
  expect(page.isOutdated.value).toBe(true);
  await page.runStudy();
  expect(page.isOutdated.value).toBe(false);
  await page.openTrial(0);
  expect(page.lineup.value[1].parameters.text).toBe(rule("time(t, m)"));
});

test("an example's note goes when its table is edited, and comes back with Undo", async () => {
  const page = await openTab(freshBrowser(), "#example=heuristics-disagree");
  expect(page.outline.value.front.note).toContain("ends at 32");
  await page.typeIn(1, 1, "99");
  expect(page.outline.value.front.note).toBeFalsy();
  page.undo();
  expect(page.outline.value.front.note).toContain("ends at 32");
});
