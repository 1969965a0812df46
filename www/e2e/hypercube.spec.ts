import { join } from "node:path";
import { expect, test } from "./lab";

/** Where a time lies on the screen, from the axis's first two labels. */
async function xOf(lab, time) {
  const box = await lab.chart.boundingBox();
  const [first, second] = (await lab.labels()).map(({ text, x }) => ({ value: Number(text), x }));
  return box.x + first.x + ((time - first.value) * (second.x - first.x)) / (second.value - first.value);
}

async function drag(lab, page, from, to, share) {
  const box = await lab.chart.boundingBox();
  const [start, end] = [await xOf(lab, from), await xOf(lab, to)];
  await page.mouse.move(start, box.y + box.height * share);
  await page.mouse.down();
  await page.mouse.move(end, box.y + box.height * share, { steps: 5 });
  await page.mouse.up();
}

const occupancy = (page) => page.getByRole("paragraph").filter({ hasText: /^At time \S+, \d+ of/ });

test("Zhu's example steps through its rules, with stairs and subcubes in either notation", async ({
  lab,
  page,
}) => {
  await lab.open("#example=zhu-feasibility&step=3");
  await expect(lab.why).toContainText(/R3 fills .* and runs the other 0.5 on/);
  expect(await lab.labelTexts()).toEqual(
    expect.arrayContaining(["1111", "4 left", "deadline 4", "optimum 3.5"]),
  );
  await page.getByRole("slider", { name: "Time" }).fill("2.5");
  await expect(occupancy(page)).toHaveText("At time 2.5, 10 of 16 processors are idle.");
  await lab.press("Binary addresses");
  expect(await lab.labelTexts()).toContain("15");
  await lab.press("Show as a table");
  for (const row of [/J3\s*8–9/, /J2\s*0–3/])
    await expect(page.getByRole("row", { name: row }).first()).toBeVisible();
});

test("dragging the deadline makes the schedule fail at a job, and a reload keeps it", async ({
  lab,
  page,
}) => {
  await lab.open("#example=zhu-feasibility");
  await drag(lab, page, 4, 3.2, 0.85);
  await expect(page.getByLabel("Deadline")).toHaveValue("3.2");
  await page.reload();
  await expect(lab.why).toContainText("J3 has a run time of 3.5, but the most time left on any stair is 3.2");
  expect(await lab.labelTexts()).toContain("J3 does not fit");
  await page.getByLabel("Deadline").fill("");
  await expect(lab.makespan).toHaveText("3.5");
});

test("beside the deadline, a drag moves that and not the job that ends there", async ({ lab, page }) => {
  await lab.open("#example=zhu-feasibility");
  const before = await lab.sheet();
  await drag(lab, page, 3.97, 3, 0.18);
  await expect(page.getByLabel("Deadline")).toHaveValue("3");
  expect(await lab.sheet()).toEqual(before);
});

for (const link of ["zhu-minimum-finish&step=5", "zhu-minimum-finish&algorithm=bisection&step=3"]) {
  test(`a deadline that the search sets cannot be dragged, and no job changes instead: ${link}`, async ({
    lab,
    page,
  }) => {
    await lab.open(`#example=${link}`);
    const before = await lab.sheet();
    const { x } = (await lab.labels()).find(({ text }) => text.startsWith("deadline"));
    const box = await lab.chart.boundingBox();
    for (const share of [0.15, 0.35, 0.55, 0.75]) {
      await page.mouse.move(box.x + x - 2, box.y + share * box.height);
      await page.mouse.down();
      await page.mouse.move(box.x + x - 60, box.y + share * box.height);
      await page.mouse.up();
    }
    expect(await lab.sheet()).toEqual(before);
  });
}

test("jobs that arrive over time open on Buddy, against Gray code", async ({ lab }) => {
  await lab.open("#example=square-jobs&algorithm=ldf");
  await lab.openFile("jobs.csv", "job,dimension,time,arrives\nA,1,2,0\nB,1,2,10");
  await expect(lab.algorithm).toHaveValue("buddy");
  await lab.button("Compare").click();
  await expect(lab.page.getByRole("checkbox", { name: "Gray code" })).toBeChecked();
});

test("dragging a bar's end changes its time, and elsewhere moves the cursor", async ({ lab, page }) => {
  await lab.open("#example=square-jobs&algorithm=ldf");
  await drag(lab, page, 1.99, 1.49, 0.2);
  await expect.poll(async () => Number(await lab.cell(1, 2).textContent())).toBeCloseTo(1.5, 1);
  await lab.button("Undo").click();
  await expect(lab.cell(1, 2)).toHaveText("2");
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await drag(lab, page, 0.3, 0.6, 0.2);
  await expect(occupancy(page)).toContainText(/At time 0\.(59|6)/);
});

test("under a strategy one player runs the clock, and the steps follow it", async ({ lab, page }) => {
  await lab.open("#example=gray-beats-buddy&algorithm=buddy&step=0");
  await expect(page.getByRole("slider")).toHaveCount(1);
  await lab.press("Play");
  await expect(occupancy(page)).toContainText("2 of 4 processors are idle. J5 waits.");
  await expect(lab.position).toHaveText("Step 5 of 5");
  await page.getByRole("slider", { name: "Time" }).fill("0.5");
  await expect(lab.position).toHaveText("Step 4 of 5");
});

test("the exact search shows its probes, and its answer as a fraction", async ({ lab, page }) => {
  await lab.open("#example=zhu-minimum-finish&step=5");
  await expect(lab.why).toContainText(
    "stair 2 is 2T − 8. The two are equal if T = 5.75. That deadline is feasible",
  );
  await page.getByLabel("Problem", { exact: true }).selectOption("four-thirds");
  await expect(lab.position).toHaveText(/^Probe 1 of/);
  await lab.press("Last step");
  await expect(lab.makespan).toHaveText("4/3");
  await expect(lab.makespan).toHaveAttribute("data-decimal", "≈ 1.33");
});

test("a worst-case family's ratio nears 2 as its cube grows", async ({ lab, page }) => {
  await lab.open("#example=square-jobs");
  await page.getByLabel("Problem", { exact: true }).selectOption("ldf-worst");
  await expect(page.getByText(/here is 1.75 times the optimum.*never above 1.75 times/)).toBeVisible();
  await page.getByRole("slider", { name: "Cube" }).fill("5");
  await expect(page.getByText(/1.969 times the optimum.*never above 1.96875 times/)).toBeVisible();
});

test("a job larger than the cube, or of no time, is an error at its cell", async ({ lab, page }) => {
  await lab.open("#example=zhu-feasibility");
  for (const [column, text, cause] of [
    [1, "5", "A job of dimension 5 does not fit a cube of dimension 4"],
    [2, "0", "time must be more than 0"],
  ]) {
    await lab.type(2, column, text);
    await expect(lab.alert).toContainText(cause);
    await expect(lab.cell(2, column).getByRole("textbox")).toHaveAttribute("aria-invalid", "true");
    await page.keyboard.press("Escape");
  }
  await page.getByRole("combobox", { name: "Cube" }).selectOption("2");
  await expect(lab.alert).toContainText("Job “J1”: A job of dimension 3 does not fit");
  await expect(page.getByRole("combobox", { name: "Cube" })).toHaveValue("4");
});

test("each lab keeps its problem and its algorithm, also over a reload", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=olb");
  await lab.button("Hypercube").click();
  await expect(lab.makespan).toHaveText("4");
  await lab.button("Add job").click();
  await lab.button("Independent tasks").click();
  await expect(lab.makespan).toHaveText("170");
  await lab.button("Hypercube").click();
  await expect(lab.cell(6, 0)).toHaveText("J6");
  await lab.button("Independent tasks").click();
  await page.reload();
  await lab.button("Hypercube").click();
  await expect(lab.cell(6, 0)).toHaveText("J6");
});

test("a table without a header is read as jobs in this lab", async ({ lab }) => {
  await lab.open("#example=zhu-feasibility");
  await lab.openFile("jobs.csv", "A,1,3\nB,0,2\n");
  await lab.accept();
  await expect
    .poll(lab.sheet)
    .toEqual(["Job | Dimension | Time | Arrives", "A | 1 | 3 | 0", "B | 0 | 2 | 0"]);
});

test("a search that is stopped keeps its best", async ({ lab, page }) => {
  await lab.open(
    "#generator=random-jobs&random-jobs.jobs=300&random-jobs.dimension=20&random-jobs.longest=999&best.seconds=600",
  );
  await lab.algorithm.selectOption("best");
  await lab.button("Stop").click();
  await expect(lab.why).toContainText("so a shorter schedule may exist");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("the NASA log is scheduled by every algorithm", async ({ lab, page }) => {
  test.skip(!process.env.SCHEDLAB_DATA, "SCHEDLAB_DATA is not set");
  await lab.open();
  const log = join(process.env.SCHEDLAB_DATA, "swf/NASA-iPSC-1993-3.1-cln.swf.gz");
  await page.getByLabel("Open file").setInputFiles(log);
  await expect(page.getByText("Skipped 173 jobs")).toBeVisible();
  await expect(lab.algorithm).toHaveValue("buddy");
  // A mean wait beside a makespan of seven digits is the longest row that a ranking gets.
  const standings = page.locator(".standings", { hasText: /mean wait.*\d{7}/ });
  expect(await standings.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await lab.algorithm.selectOption("ldf");
  await expect(page.getByText("This algorithm ignores arrivals")).toBeVisible();
  const ids = await lab.algorithm
    .getByRole("option")
    .evaluateAll((options) => options.map(({ value }) => value));
  expect(ids).toHaveLength(11);
  for (const id of ids) {
    await lab.algorithm.selectOption(id);
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    await expect(lab.makespan).toHaveText(/\d{7}/);
    if (id === "minimum-finish") await expect(lab.why).toContainText("T = 474238015/128");
  }
});
