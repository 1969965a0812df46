import fc from "fast-check";
import { test } from "vitest";
import { freshBrowser } from "./fakes/browser";
import { openTab } from "./page";
import { walk, walks } from "./walk";

async function walkersTab(browser, hash) {
  let page = await openTab(browser, hash);
  const shownWork = () => page.window.history.state ?? {};
  const tab = {
    // The last is too large to be written at once.
    links: [
      "#example=lecture&mode=compare",
      "#generator=braun&braun.tasks=3",
      "#generator=braun&braun.tasks=600",
    ],
    problem: () =>
      page.mode.value === "experiment" ? undefined : { id: shownWork().problem, cells: page.sheet() },
    rule: () => shownWork().rule && { id: shownWork().rule, text: page.ruleText.value },
    type: (...given) => page.typeIn(...given),
    paste(row, column, text) {
      page.paste({ top: row, bottom: row, left: column, right: column }, text);
      return page.settle();
    },
    chooseRule() {
      page.setAlgorithm("rule");
      return page.settle();
    },
    addToRule(addition) {
      // With a slip that is taken back, so that the text passes through an earlier one.
      const text = page.ruleText.value;
      for (const typed of [`${text}x`, text, text + addition]) page.editRule(typed);
      return page.settle();
    },
    keepCopy: () => page.keepCopy(),
    startFrom(name) {
      page.takeRule(page.asOwn(page.lab.value.gallery.find(({ text }) => page.ruleName(text) === name).text));
      return page.settle();
    },
    mode: (mode) => page.pickMode(mode),
    lab: (kind) => page.pickLab(kind),
    go: (by) => page.go(by),
    async reload() {
      page = await page.reload();
    },
    example: (id) => page.pickExample(id),
    follow: (hash) => page.follow(hash),
    file: (name, text) => page.giveFile(name, text),
    async runStudy(trials) {
      const settings = { generator: "braun", tasks: "3", machines: "2", algorithms: "mct,met" };
      page.changeSetup({ settings: { ...settings, trials: String(trials) } });
      await page.runStudy();
      return shownWork().study;
    },
    async openTrial() {
      await page.openTrial(0);
      await page.settle();
    },
    openRecent: (pick) => page.pickRecent((_, at, all) => at === pick % all.length),
    deleteRecentProblem(pick) {
      const all = page.recentItems.value.filter(
        ({ id, isOnScreen }) => page.store.get("problem", id) && !isOnScreen,
      );
      const id = all[pick % all.length]?.id;
      if (id) page.forget(id);
      return id;
    },
    async leave() {
      page.window.dispatchEvent(new Event("visibilitychange"));
      await page.store.save();
      return page.window.location.hash;
    },
    enter: () => page.store.refresh(),
    close: () => page.close(),
    async openAllRecent() {
      const found = { problems: [], rules: [], studies: [] };
      for (const item of page.recentItems.value) {
        await item.open();
        if (item.detail === "Rule") found.rules.push(page.ruleText.value);
        else if (item.name.startsWith("Study")) found.studies.push((await page.results()).done);
        else found.problems.push(page.sheet());
      }
      page.close();
      return found;
    },
  };
  return tab;
}

test("whatever the user made and did not delete is in Recent, unchanged", {
  timeout: 3_600_000,
}, async () => {
  const law = fc.asyncProperty(walks(60), (moves) => {
    const browser = freshBrowser();
    return walk((hash) => walkersTab(browser, hash), moves);
  });
  const { WALK_SEED = 1, WALKS = 30 } = process.env;
  await fc.assert(law, {
    seed: Number(WALK_SEED),
    numRuns: Number(WALKS),
    endOnFailure: !process.env.WALK_SHRINK,
    includeErrorInReport: true,
  });
});
