import { flaws } from "./flaws";
import { expect, labOn, test } from "./lab";

const editor = (page) => page.getByRole("textbox", { name: "Rule" });
const MCT = "# Mine\npick t\nplace on m with least finish(t, m)";

/** `fill` selects through the DOM, which the editor may undo as it takes the focus. */
async function rewrite(lab, text) {
  await editor(lab.page).press("ControlOrMeta+a");
  await lab.paste(text);
}

test("Min-min is changed into Sufferage, loses somewhere, and that travels as a link", async ({
  lab,
  page,
}) => {
  await lab.open("#example=heuristics-disagree&algorithm=min-min");
  await lab.button("Edit as a rule").click();
  await expect(page.getByRole("button", { name: /^My Min-min/ })).toContainText("43");
  await editor(page).getByText("pick").click();
  for (const key of ["End", "Shift+Home"]) await page.keyboard.press(key);
  await page.keyboard.type("pick t with greatest second(t) - best(t)");
  await expect(lab.alert).toHaveText(
    "line 3: there is no “second”; define it on a line of its own, as in “second(t) = kth(2, … for m in machines)”",
  );
  await expect(page.locator(".rule-mistake")).toHaveText("second");
  await expect(page.locator(".schedule")).toHaveAttribute("data-stale", "true");
  expect(await page.evaluate(flaws)).toEqual([]);
  await page.reload();
  await editor(page).getByText("pick").click();
  await page.keyboard.press("End");
  await page.keyboard.type("\nsecond(t) = kth(2, fini");
  await expect(page.getByRole("option", { name: "finish(t, m)" })).toBeVisible();
  await page.getByRole("option", { name: "finish(t, m)" }).click();
  await page.keyboard.type("(t, m) for m in machines)");
  await expect(lab.makespan).toHaveText("32");
  await lab.button("Previous step").click();
  await expect(editor(page).locator("[aria-current]")).toContainText("pick t");

  await lab.button("Find where it loses").click();
  await expect(page.getByRole("region", { name: "Where they first differ" })).toContainText("My Min-min");
  const ends = (own) => own.column("Metrics", 0);
  await expect.poll(() => ends(lab)).toEqual(["Min-min", "My Min-min"]);
  await expect(page).toHaveURL(/mode=compare.*problem=/);
  const other = labOn(await page.context().browser().newPage());
  await other.open(new URL(page.url()).hash);
  await expect.poll(() => ends(other)).toEqual(["Min-min", "My Min-min"]);
  await other.page.close();
});

test("a rule outlives other problems, rules and tabs, and is raced, studied, practised and printed", async ({
  lab,
  page,
}) => {
  await lab.open("#example=heuristics-disagree&algorithm=rule");
  await rewrite(lab, MCT);
  await expect(lab.makespan).toHaveText("40");
  await page.getByLabel("Problem", { exact: true }).selectOption("blank");
  await lab.button("Undo").click();
  await lab.algorithm.selectOption("rule");
  await lab.press("RASA");
  await expect(editor(page)).toContainText("My RASA");

  await lab.button("Compare").click();
  await page.getByRole("checkbox", { name: "Mine" }).check();
  await expect
    .poll(async () => (await lab.column("Metrics", 0)).sort())
    .toEqual(["Max-min", "Mine", "My RASA"]);
  await lab.button("Run 100 like it").click();
  await lab.unfold();
  await expect(page.getByRole("table", { name: "Statistics" })).toContainText("My RASA");
  await lab.button("Practise").click();
  await expect(page.getByText("pick t with least sign * best(t)")).toBeVisible();
  await lab.press("Export");
  await lab.button("One worksheet").click();
  await expect(page.locator("pre")).toContainText("sign = 1 if round");

  const later = labOn(await page.context().newPage());
  await later.open("#example=heuristics-disagree&algorithm=rule");
  await later.press("Mine");
  await expect(later.makespan).toHaveText("40");
});

test("a rule that fails as it runs leaves its last good chart, greyed", async ({ lab, page }) => {
  await lab.open(`#example=lecture&algorithm=rule&rule.text=${encodeURIComponent(MCT)}`);
  await rewrite(lab, `${MCT} / free(m)`);
  await expect(lab.alert).toContainText("line 3: for T1 on M1 in round 1, this divides by zero");
  expect(await lab.labelTexts()).toContain("T1");
  await expect(page.locator(".schedule")).toHaveAttribute("data-stale", "true");
});
