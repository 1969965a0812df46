import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { expect, OTHER_FILE, test } from "./lab";

test("Help starts the lab's own lesson", async ({ lab, page }) => {
  await lab.open("#example=butt-27");
  await lab.button("Help").click();
  await lab.button("Start the lesson").click();
  await expect(page.getByRole("region", { name: "Lesson" })).toContainText("Work and span");
});

test("Present is stepped by a clicker, and announces each step", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min&step=0");
  await lab.press("Present");
  await expect(lab.grid).toHaveCount(0);
  for (const key of ["PageDown", "PageDown", "PageUp"]) await page.keyboard.press(key);
  await expect(lab.why).toContainText("T2 can finish soonest");
  await expect(lab.why.locator("[aria-live=polite]")).toContainText("T2");
  await page.keyboard.press("Escape");
  await expect(lab.grid).toBeVisible();
});

test("a question stays a question at the projector, and a lesson gives the problem back", async ({
  lab,
  page,
}) => {
  await lab.open("#example=max-min-wins&mode=practise");
  await lab.press("Present");
  await expect(page.getByText(/^Question 1 of/)).toBeVisible();
  await expect(lab.makespan).toHaveCount(0);
  for (const name of ["Exit", "Help", "Start the lesson", "Close the lesson"]) await lab.press(name);
  await expect(page).toHaveURL(/example=max-min-wins.*mode=practise/);
});

test("Share asks once for the address, and gives a QR code and a frame", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min&step=2");
  await lab.press("Link");
  await lab.press("Link to this copy");
  await page.reload();
  await lab.press("Link");
  await lab.press("Embed as a figure…");
  const preview = page.getByRole("img", { name: "Preview of the figure" });
  await expect(preview.locator("canvas")).toHaveCount(2);
  await page.getByRole("checkbox", { name: "Load imbalance" }).uncheck();
  await expect(preview.locator("canvas")).toHaveCount(1);
  await lab.press("Copy an iframe");
  const snippet = await page.evaluate(() => navigator.clipboard.readText());
  await lab.press("Back");
  await lab.press("QR code");
  await expect(page.getByRole("img", { name: "The link as a QR code" })).toBeVisible();
  await page.goto(OTHER_FILE);
  await page.setContent(snippet);
  await expect(page.frameLocator("iframe").getByRole("status", { name: "Makespan" })).toHaveText("70");
  await expect(page.frameLocator("iframe").getByRole("img")).toHaveCount(1);
  await expect(page.frameLocator("iframe").getByRole("grid")).toHaveCount(0);
});

test("worksheets differ, and their key is apart", async ({ lab, page }) => {
  await lab.open("#example=heft-paper");
  await lab.press("Export");
  await lab.retype(page.getByLabel("Students"), "3");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("article")).toHaveCount(3);
  expect(new Set(await page.getByRole("table", { name: "Edges" }).allTextContents()).size).toBe(3);
  await expect(page.getByRole("main")).not.toContainText("makespan is");
  await lab.press("Full working");
  await expect(page.getByRole("article").first()).toContainText(/The makespan is \d+.*Rank 6.*Step 6/s);
});

test("named problems are kept", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min");
  await lab.press("Recent");
  await page.getByLabel("Name").fill("Week 3");
  await page.keyboard.press("Enter");
  await lab.button("Week 3").waitFor();
  await page.goto("about:blank");
  await lab.open();
  await lab.press("Recent");
  await lab.press("Week 3");
  await expect(lab.makespan).toHaveText("160");
});

test("names stay text in the page, in links and in every export", async ({ lab, page }) => {
  const names = ["<img src=x onerror=alert(1)>", "=1+1", "a_b & 50%", "任务"];
  await lab.open();
  await lab.openFile(
    "odd.json",
    JSON.stringify({ kind: "bag", machines: 4, tasks: names.map((name) => ({ name, time: 9 })) }),
  );
  await page.waitForURL(/problem=/);
  await page.reload();
  await expect.poll(lab.labelTexts).toEqual(expect.arrayContaining(names));
  await lab.press("Export");
  const saved = async (name) => (await lab.saved(name)).toString();
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map(
        (text) => text.textContent,
      ),
    await saved("Gantt chart as SVG"),
  );
  expect(texts).toEqual(expect.arrayContaining(names));
  expect(await saved("Gantt chart as PNG")).toContain("PNG");
  const tikz = await saved("Gantt chart as TikZ");
  expect(tikz).toContain("{a\\_b \\& 50\\%}");
  if (process.env.PDFLATEX) {
    const file = test.info().outputPath("chart.tex");
    await writeFile(file, tikz);
    execFileSync(process.env.PDFLATEX, ["-halt-on-error", "chart.tex"], { cwd: test.info().outputDir });
  }
  expect(JSON.parse(await saved("Schedule as JSON")).slots.map(({ task }) => task)).toEqual(names);
  const table = await saved("Schedule as CSV");
  expect(table).toContain("\n'=1+1,M2,0,9");
  await lab.press("Handout");
  await expect(page.getByRole("article")).toContainText(names[0]);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  await lab.press("Back");
  await lab.press("Compare");
  await lab.give("Open a schedule", "back.csv", table);
  await expect.poll(() => lab.column("Metrics", 0)).toContain("back.csv");
});

test("a pasted table's wrong cell shows its cause, and its worksheet has a chart to draw on", async ({
  lab,
  page,
}) => {
  await lab.open("#example=lecture");
  await lab.paste("Job\tOven\tPress\nA\t1\t2\nB\t3\t4\nC\t5\t-\nD\t7\t8\nE\t9\t1\nTotal\t25\t15");
  await lab.accept();
  await lab.type(1, 1, "1x");
  await expect(lab.alert).toBeInViewport({ ratio: 0.99 });
  await page.keyboard.press("Escape");
  await lab.press("Export");
  await lab.button("One worksheet").click();
  const chart = await page.getByRole("article").getByRole("img").boundingBox();
  const steps = await page.getByRole("table", { name: "Your steps" }).boundingBox();
  expect(chart.width).toBeGreaterThan(0.95 * steps.width);
});

test("on a phone, a figure's table of candidates does not lie on its chart", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await lab.open("#example=heuristics-disagree&step=1&layout=embed&show=chart,reason,candidates,metrics");
  const table = await page.locator(".evidence").boundingBox();
  const chart = await lab.chart.boundingBox();
  expect(table.y + table.height).toBeLessThanOrEqual(chart.y);
});
