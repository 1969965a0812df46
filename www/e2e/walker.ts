/** A real browser's tab, with the methods that the model in `tests/walk.ts` calls. */

import { labOn, PAGE } from "./lab";

const LABS = { bag: "Independent tasks", cube: "Hypercube", batch: "Batch queue" };
const MODES = { step: "Step through", compare: "Compare", experiment: "Experiment" };
const STUDY = "study=custom&study.generator=braun&study.tasks=3&study.machines=2&study.algorithms=mct,met";

const frames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

export async function walkersTab(context, hash) {
  const page = await context.newPage();
  const lab = labOn(page);
  const editor = page.getByRole("textbox", { name: "Rule" });
  const recent = page.getByRole("list", { name: "Latest first" }).getByRole("listitem");
  page.on("dialog", (dialog) => dialog.accept());

  async function settle() {
    await page.evaluate(frames);
    await page.locator(".page[aria-busy=false]").waitFor();
    await page.locator(".rule-editor[aria-busy=true]").waitFor({ state: "detached" });
    await page.evaluate(frames);
  }
  const settled =
    (action) =>
    async (...given) => {
      await action(...given);
      await settle();
    };
  const shownWork = () => page.evaluate(() => history.state ?? {});
  /** Of a large table, only the cells in view are in the page. */
  const corner = async () => (await lab.sheet()).slice(0, 2).map((row) => row.split(" | ").slice(0, 2));
  const ruleText = async () => (await editor.locator(".cm-line").allTextContents()).join("\n");
  const trialsDone = async () => Number.parseInt(await page.getByLabel("Trials done").textContent(), 10);
  const openListed = settled((item) => item.getByRole("button").first().click());
  async function showRecent() {
    await lab.press("Recent");
    await recent.first().waitFor();
  }

  await page.goto(PAGE + hash);
  await settle();
  const tab = {
    links: ["#example=lecture&mode=compare", "#generator=braun&braun.tasks=300&algorithm=mct"],
    problem: async () =>
      (await lab.grid.count()) > 0 ? { id: (await shownWork()).problem, cells: await corner() } : undefined,
    rule: async () =>
      (await editor.count()) > 0 ? { id: (await shownWork()).rule, text: await ruleText() } : undefined,
    type: settled(async (row, column, text) => {
      await lab.cell(row, column).click();
      await page.keyboard.type(`${text}\n`);
    }),
    paste: settled(async (row, column, text) => {
      await lab.cell(row, column).click();
      await lab.paste(text);
    }),
    chooseRule: settled(() => lab.algorithm.selectOption("rule")),
    addToRule: settled(async (addition) => {
      for (const key of ["ControlOrMeta+End", "9", "Backspace"]) await editor.press(key);
      await page.keyboard.insertText(addition);
      for (const key of ["ControlOrMeta+z", "ControlOrMeta+y"]) await editor.press(key);
    }),
    keepCopy: () => lab.press("Keep a copy"),
    startFrom: settled((name) => lab.press(name)),
    mode: settled((mode) => lab.button(MODES[mode]).click()),
    lab: settled((kind) => lab.button(LABS[kind]).click()),
    go: settled(async (by) => {
      await (by < 0 ? page.goBack() : page.goForward());
      if (!page.url().startsWith(PAGE)) await page.goForward();
    }),
    reload: settled(() => page.reload()),
    example: settled((id) => page.getByLabel("Problem", { exact: true }).selectOption(id)),
    follow: settled((link) => lab.follow(link)),
    file: settled((name, text) => lab.openFile(name, text)),
    async runStudy(trials) {
      await tab.follow(`#${STUDY}&study.trials=${trials}`);
      await lab.button("Run").click();
      await lab.button("Files").waitFor();
      return (await shownWork()).study;
    },
    openTrial: settled(async () => {
      await lab.unfold();
      await lab.button("Trial 1").click();
      await lab.grid.waitFor();
    }),
    async openRecent(pick) {
      await showRecent();
      await openListed(recent.nth(pick % (await recent.count())));
    },
    async deleteRecentProblem(pick) {
      await showRecent();
      const own = recent.filter({ hasNotText: /Rule,|with results|not run|on screen|only looked at/ });
      const count = await own.count();
      const item = count > 0 ? own.nth(pick % count) : undefined;
      const id = await item?.getAttribute("data-record");
      await item?.getByRole("button", { name: /^Delete/ }).click();
      await page.keyboard.press("Escape");
      return id;
    },
    leave: () => new URL(page.url()).hash,
    enter: settled(() => page.bringToFront()),
    close: () => page.goto("about:blank"),
    async openAllRecent() {
      const found = { problems: [], rules: [], studies: [] };
      await showRecent();
      // Opening a problem moves it to the top, so the list is gone through by the ids of its records.
      const ids = await recent.evaluateAll((items) => items.map((item) => item.dataset.record));
      for (const id of ids) {
        const item = recent.and(page.locator(`[data-record="${id}"]`));
        const text = await item.textContent();
        if (/only looked at|not run/.test(text)) continue;
        await openListed(item);
        if (text.includes("Rule,")) found.rules.push(await ruleText());
        else if (text.includes("with results")) found.studies.push(await trialsDone());
        else {
          await tab.mode("step");
          found.problems.push(await corner());
        }
        await showRecent();
      }
      return found;
    },
  };
  return tab;
}
