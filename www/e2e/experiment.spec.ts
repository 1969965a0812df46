import { readFileSync } from "node:fs";
import { expect, test } from "./lab";

const SMALL =
  "#study=custom&study.generator=braun&study.tasks=8&study.machines=2&study.algorithms=mct,min-min";
const ended = (page) =>
  expect(page.getByRole("button", { name: "Files", exact: true })).toBeVisible({ timeout: 50_000 });

async function savedPicture(lab, card, format) {
  await card.getByRole("button", { name: "Save", exact: true }).press("Enter");
  return lab.saved(card.getByRole("button", { name: format }));
}

test("a sweep gives the same results on one worker as on many, and its link restores it", async ({
  lab,
  page,
}) => {
  await lab.open(SMALL);
  await page.getByLabel("Trials", { exact: true }).fill("30");
  await page.getByLabel("Sweep").selectOption("machines");
  await page.getByLabel("Values").fill("2, 4");
  const run = async () => {
    await lab.button("Run").click();
    await ended(page);
    await expect(page.getByLabel("Trials done")).toHaveText("60 of 60 trials");
    return (await lab.saved("Save trials")).toString().replace(/,[^,\n]*\n/g, "\n");
  };
  const first = await run();
  expect(first.trim().split("\n")).toHaveLength(121);
  const chart = page.getByRole("region", { name: /by machines/ });
  await expect(page.locator(".chart-card")).toHaveCount(1);
  expect((await savedPicture(lab, chart, "SVG")).toString()).toMatch(/^<svg.*Min-min/s);
  expect((await savedPicture(lab, chart, "PNG")).subarray(1, 4).toString()).toBe("PNG");
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));
  await page.reload();
  expect(await run()).toBe(first);
});

test("Experiment opens on a result, which is not kept as the user's work", async ({ lab, page }) => {
  await lab.open("#example=lecture");
  await lab.button("Experiment").click();
  await ended(page);
  await expect(page.getByLabel("Trials done")).toHaveText("100 of 100 trials");
  await expect(page.locator(".chart-card svg").first()).toBeInViewport();
  await expect(page.getByRole("table", { name: "Statistics" })).toBeHidden();
  await page.getByText(/^Algorithms: .*Min-min/).click();
  const family = page.getByRole("group", { name: "Weighing all waiting tasks" });
  await expect(family.getByRole("checkbox", { name: "Min-min" })).toBeChecked();
  await lab.press("Recent");
  await expect(page.getByRole("dialog")).toBeVisible();
  await expect(page.getByRole("dialog")).not.toContainText(/with results|not run/);
});

test("a trial opens in Compare with the same results", async ({ lab, page }) => {
  await lab.open(`${SMALL}&study.decimals=0&study.task-heterogeneity=low&study.machine-heterogeneity=low`);
  await lab.button("Run").click();
  await ended(page);
  await lab.unfold();
  const values = await page
    .getByRole("row", { name: /^Trial 3 / })
    .getByRole("cell")
    .allTextContents();
  await lab.button("Trial 3").click();
  await expect
    .poll(async () => (await lab.column("Metrics", 1)).toSorted())
    .toEqual(values.map((text) => text.replace(",", "")).toSorted());
});

test("a double click on Run does not stop the trials, nor one on Stop start them again", async ({
  lab,
  page,
}) => {
  await lab.open(`${SMALL}&study.trials=1000000`);
  await lab.button("Run").dblclick();
  await expect(page.getByRole("heading", { name: /^Over [\d,]+ trials?$/ })).toBeVisible();
  await expect(lab.button("Stop")).toBeVisible();
  // A key ends the first double click, however soon the trials came.
  await page.keyboard.press("Shift");
  await lab.button("Stop").dblclick();
  await expect(page.getByText("Stopped", { exact: true })).toBeVisible();
  await expect(lab.button("Run")).toBeVisible();
});

test("Stop keeps what has come in", async ({ lab, page }) => {
  await lab.open(`${SMALL}&study.trials=1000000`);
  await lab.press("Run");
  await expect(page.getByRole("heading", { name: /^Over [\d,]+ trials?$/ })).toBeVisible();
  await lab.button("Stop").click();
  await ended(page);
  await expect(page.getByLabel("Trials done")).toHaveText(/^[1-9][\d,]{0,6} of 1,000,000/);
});

test("the problems go out, and another program's schedules come back as a contender", async ({
  lab,
  page,
}) => {
  await lab.open(`${SMALL}&study.trials=4&study.decimals=0`);
  await lab.button("Run").click();
  await ended(page);
  await lab.unfold();
  const allOnFirst = (line) => {
    let end = 0;
    const slots = JSON.parse(line).tasks.map(({ name, times }) => {
      end += times[0];
      return { task: name, machine: 0, start: end - times[0], end };
    });
    return JSON.stringify({ slots });
  };
  const problems = (await lab.saved("Save problems")).toString().trim().split("\n");
  await lab.give("Open schedules", "lazy.jsonl", problems.map(allOnFirst).join("\n"));
  await expect(
    page.getByRole("table", { name: "Wins, ties and losses" }).getByRole("row", { name: /^lazy/ }),
  ).toContainText("0 – 0 – 4");
});

test("a link that names no generator studies the open problem", async ({ lab, page }) => {
  await lab.open("#example=lecture&study=custom&study.algorithms=mct,min-min");
  await expect(page.getByRole("combobox", { name: "Problems" })).toHaveValue("problem");
  await page.getByText("The seed, and the command that repeats this").click();
  await expect(page.getByText(/--files problem.json/)).toBeVisible();
});

test("opened files are the trials", async ({ lab, page }) => {
  await lab.open("#example=heft-paper&study=custom&study.generator=files&study.algorithms=heft,cpop");
  await page.getByLabel("Choose files").setInputFiles(
    ["heft-paper", "peft-paper"].map((id) => ({
      name: id,
      mimeType: "text/plain",
      buffer: readFileSync(`../examples/${id}.json`),
    })),
  );
  await page.getByText("2 chosen").waitFor();
  await lab.button("Run").click();
  await ended(page);
  await lab.unfold();
  expect([await lab.column("Trials", 1), await lab.column("Trials", 2)]).toEqual([
    ["80", "133"],
    ["86", "167"],
  ]);
  await expect(page.getByRole("rowheader", { name: "peft-paper" })).toBeVisible();

  await page.getByLabel("Sweep").selectOption("heterogeneity");
  await page.getByLabel("Values").fill("10, 50");
  await lab.button("Run").click();
  await expect(page.getByLabel("Trials done")).toHaveText("40 of 40 trials");
  await ended(page);
  const tables = (await lab.saved("Save as LaTeX")).toString();
  expect(tables).toMatch(/^% schedlab study custom .*sweep=heterogeneity .*--files heft-paper peft-paper$/m);
  const pair = page.getByRole("region", { name: /against/ }).first();
  expect((await savedPicture(lab, pair, "TikZ")).toString()).toContain("tikzpicture");
  await pair.locator("svg rect[rx='3']").last().click();
  await expect(page.getByText(/^Trial \d+: .eft-paper/).first()).toBeVisible();
});

for (const example of ["lecture", "heft-paper", "bad-order", "butt-4-hosts"]) {
  test(`100 like ${example}`, async ({ lab, page }) => {
    await lab.open(`#example=${example}&mode=compare`);
    await lab.button("Run 100 like it").click();
    await expect(page.getByLabel("Trials done")).toHaveText("100 of 100 trials");
  });
}

test("a paper runs on one click, and gives its verdicts", async ({ lab, page }) => {
  await lab.open("#example=butt-27&mode=experiment");
  await lab.button("Butt 1993, chapter 5: task graphs").click();
  await ended(page);
  expect(await lab.column("Claims", 2)).toEqual([
    "right direction but another size",
    "reproduces",
    "contradicted",
    "right direction but another size",
  ]);
});
