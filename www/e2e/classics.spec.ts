import { expect, test } from "./lab";

test("a list of lengths is typed as it is said, and shows its guarantee", async ({ lab, page }) => {
  await lab.open("#example=equal-machines");
  await page.getByLabel("In short").fill("1 1 2 on 2");
  await expect.poll(lab.sheet).toEqual(["Task | Length", "T1 | 1", "T2 | 1", "T3 | 2", "Machines | 2"]);
  await expect.poll(lab.labelTexts).toEqual(expect.arrayContaining(["optimum 2", "guarantee 3"]));
  expect(await lab.labelTexts()).toContain("would end at 3");
  await lab.press("Export");
  expect(String(await lab.saved("Gantt chart as SVG"))).not.toContain("would end");
  await page.keyboard.press("Escape");
  await page.getByLabel("Problem", { exact: true }).selectOption("lpt-worst");
  await page.getByRole("slider", { name: "Machines" }).fill("5");
  await expect(lab.makespan).toHaveText("19");
});

test("the user picks the figure that ranks, and a rule that does not apply is left out", async ({
  lab,
  page,
}) => {
  await lab.open("#example=due-dates");
  await page.getByLabel("Rank by").selectOption("late_tasks");
  await expect(page.getByRole("button", { name: "Moore–Hodgson optimal: 1" })).toBeVisible();
  await expect(page.getByText(/^Late tasks 4$/)).toBeVisible();
  await lab.open("#example=lecture");
  await lab.algorithm.selectOption("multifit");
  await expect(lab.alert).toContainText("MULTIFIT needs equal machines, but T1 is slower on M1.");
  await lab.showAll();
  await expect(page.getByRole("button", { name: /^OLB/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /^(MULTIFIT|List)/ })).toHaveCount(0);
});

test("the chunk size is swept, and the speed-up drawn, in a click", async ({ lab, page }) => {
  await lab.open("#example=triangular-loop");
  await lab.algorithm.selectOption("dynamic");
  await page.getByLabel("Overhead").fill("2");
  await expect(page.getByRole("button", { name: /^Guided.* 45$/ })).toBeVisible();
  await lab.button("Sweep the chunk").click();
  await expect(page.getByText("8 of 8 trials")).toBeVisible();
  await lab.open("#example=graham-anomaly&algorithm=list");
  await lab.press("Speed-up curve");
  await expect(
    page.getByRole("img", { name: /^Speed-up on 1 to 16 equal machines: 1, 2, 2.83, 2.27/ }),
  ).toBeVisible();
});

test("work stealing draws the deques, and a loop has a speed-up curve too", async ({ lab, page }) => {
  await lab.open("#example=graham-anomaly&algorithm=work-stealing&step=2");
  await expect(lab.why).toContainText("It steals T4 from the top of the deque of M1");
  const deques = page.getByRole("img", { name: "Each machine’s deque of ready tasks" });
  const names = () => deques.evaluate((canvas) => canvas.labels?.map(({ text }) => text));
  await expect.poll(names).toEqual(["Deques", "M1", "T4", "T3", "T2", "M2", "M3"]);
  await lab.open("#example=triangular-loop");
  await lab.press("Speed-up curve");
  await expect(page.getByRole("img", { name: /^Speed-up on 1 to 16 equal machines: 1, / })).toBeVisible();
});
