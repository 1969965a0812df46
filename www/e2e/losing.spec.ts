/** Ways in which work was once lost, in a real browser. The rest are in `tests/losing.test.ts`. */

import fc from "fast-check";
import { MOVE_NAMES, walk } from "../tests/walk";
import { expect, labOn, PAGE, test } from "./lab";
import { walkersTab } from "./walker";

test("after a walk with every kind of move, all that the user made is in Recent", async ({
  context,
  browserName,
}) => {
  test.slow();
  if (browserName === "chromium") await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().message));
  const names = [...MOVE_NAMES, "edit", "edit", "edit", "back", "back", "otherTab"];
  const shuffled = fc.shuffledSubarray(names, { minLength: names.length });
  const picks = fc.array(fc.nat(11), { minLength: names.length });
  const seed = Number(process.env.WALK_SEED ?? 1);
  const [[order, picked]] = fc.sample(fc.tuple(shuffled, picks), { seed, numRuns: 1 });
  const moves = order.map((name, at) => [name, picked[at]]);
  await walk((hash) => walkersTab(context, hash), moves);
  expect(faults).toEqual([]);
});

test("“Run 100 like it” leaves the user's own study as it was", async ({ lab, page }) => {
  await lab.open("#example=zhu-feasibility&mode=experiment");
  const trials = page.getByRole("textbox", { name: "Trials" });
  await trials.fill("7");
  for (const name of ["Compare", "Run 100 like it"]) await lab.button(name).click();
  await expect(trials).toHaveValue("100");
  await lab.button("Back to your own set-up").click();
  await expect(trials).toHaveValue("7");
});

test("a copy of a rule outlives a letter that is taken back, and Undo and Redo", async ({ lab, page }) => {
  const text = "# Mine\npick t\nplace on m with least finish(t, m)";
  await lab.open(`#example=lecture&algorithm=rule&rule.text=${encodeURIComponent(text)}`);
  const editor = page.getByRole("textbox", { name: "Rule" });
  await lab.press("Keep a copy");
  const keys = ["ControlOrMeta+End", "9", "Backspace", "+", "1", "ControlOrMeta+z", "ControlOrMeta+y", "2"];
  for (const key of keys) await editor.press(key);
  await expect(editor).toContainText("+12");
  await page.reload();
  await lab.press("Mine #2");
  await expect(editor.locator(".cm-line")).toHaveText(text.split("\n"));
});

test("what is pasted on a cell goes there, and not into the rule that was typed before", async ({
  lab,
  page,
  context,
  browserName,
}) => {
  if (browserName === "chromium") await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const text = "pick t\nplace on m with least finish(t, m)";
  await lab.open(`#example=lecture&algorithm=rule&rule.text=${encodeURIComponent(text)}`);
  const editor = page.getByRole("textbox", { name: "Rule" });
  await editor.press("ControlOrMeta+End");
  await lab.cell(1, 1).click();
  await lab.paste("77");
  await expect(lab.cell(1, 1)).toHaveText("77");
  await expect(editor.locator(".cm-line")).toHaveText(text.split("\n"));
  // Back in the editor, typing goes on from where it was.
  await editor.press("#");
  await expect(editor.locator(".cm-line")).toHaveText(`${text}#`.split("\n"));
});

test("a name that another tab has taken is asked about, and neither problem is lost", async ({
  lab,
  context,
}) => {
  const other = labOn(await context.newPage());
  const asked = [];
  other.page.on("dialog", (dialog) => asked.push(dialog.message()) && dialog.accept());
  await lab.open("#example=lecture");
  await other.open("#example=lpt-fails");
  for (const tab of [lab, other]) {
    await tab.page.bringToFront();
    await tab.press("Recent");
    await tab.page.getByLabel("Name", { exact: true }).fill("HW 2");
  }
  for (const tab of [lab, other]) {
    await tab.page.bringToFront();
    await tab.page.getByLabel("Name", { exact: true }).press("Enter");
    await tab.button("HW 2").first().waitFor();
  }
  await expect(other.button("HW 2")).toHaveCount(2);
  expect(asked).toEqual(["Replace the problem that is kept as “HW 2”?"]);
  await other.page.getByRole("list", { name: "Latest first" }).getByLabel("HW 2", { exact: true }).click();
  await expect(other.cell(1, 1)).toHaveText("140");
});

test("an edit of a large problem outlives leaving the page at once", async ({ lab, page }) => {
  await lab.open("#generator=braun&algorithm=mct");
  await lab.type(1, 1, "7");
  await page.goto("about:blank");
  await page.goto(PAGE);
  await page.getByRole("link", { name: /^Continue/ }).click();
  await expect(lab.cell(1, 1)).toHaveText("7");
});

test("a reload in a lesson keeps the typed rule, and the moves", async ({ lab, page }) => {
  await page.goto(`${PAGE}#lesson=write-your-own-rule`);
  const editor = page.getByRole("textbox", { name: "Rule" });
  await editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("# my own words");
  await page.reload();
  await expect(editor).toContainText("my own words");

  await lab.follow("#lesson=searching-for-better");
  const makespan = page.getByText(/^The schedule ends at/);
  const given = await makespan.textContent();
  await page.getByRole("button", { name: /^T1/ }).press("Enter");
  await page.getByRole("button", { name: /^Put T1 on M3/ }).press("Enter");
  await expect(makespan).not.toHaveText(given);
  const reached = await makespan.textContent();
  await page.reload();
  await expect(makespan).toHaveText(reached);
});

for (const hasLocks of [true, false]) {
  test(`a worker that ends without an error is noticed ${hasLocks ? "at once" : "by Stop"}, and Save gives a file`, async ({
    lab,
    page,
  }) => {
    await page.addInitScript(() => {
      window.workers = [];
      window.Worker = class extends Worker {
        constructor(...given) {
          super(...given);
          window.workers.push(this);
        }
      };
    });
    if (!hasLocks)
      await page.addInitScript(() => Object.defineProperty(navigator, "locks", { value: undefined }));
    await lab.open("#generator=braun&algorithm=mct");
    await lab.algorithm.selectOption("best");
    await page.getByText("Settings").click();
    await page.getByLabel("Seconds").fill("600");
    await page.getByRole("img", { name: "Convergence so far" }).waitFor();
    await page.evaluate(() => {
      for (const worker of window.workers) worker.terminate();
    });
    if (!hasLocks) await lab.button("Stop").click();
    expect(JSON.parse(await lab.saved("Save")).tasks).toHaveLength(512);
    await expect(lab.alert).toContainText("Your problem is safe.");
    await lab.algorithm.selectOption("mct");
    await expect(lab.makespan).toHaveText(/\d/);
  });
}

test("all work is saved as one file, which another browser opens", async ({ lab, page, browser }) => {
  await lab.open("#example=lecture");
  await lab.type(1, 1, "99");
  await page.keyboard.press("Enter");
  await lab.press("Recent");
  await expect(page.getByRole("dialog")).toContainText("Your work is kept in this browser only.");
  const file = await lab.saved("Save all my work");
  const other = labOn(await browser.newPage());
  await other.open("");
  await other.openFile("my work.schedlab", file);
  await other.page.getByRole("list", { name: "Latest first" }).getByRole("button").first().click();
  await expect(other.cell(1, 1)).toHaveText("99");
  await other.page.close();
});
