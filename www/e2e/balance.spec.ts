import { execFileSync } from "node:child_process";
import { expect, test } from "./lab";

const response = (page) => page.getByRole("status", { name: "Mean response" }).first();
const labelsOf = (page, name) =>
  page.getByRole("img", { name }).evaluate((canvas) => canvas.labels.map(({ text }) => text));

/** The command that the Rust tests have built. */
const COMMAND = `${process.env.CARGO_TARGET_DIR ?? "target"}/debug/schedlab`;

function native(example, ...flags) {
  return JSON.parse(
    execFileSync(COMMAND, ["run", `examples/${example}.json`, "--json", ...flags], {
      cwd: "..",
      encoding: "utf8",
    }),
  );
}

test("the browser gives the native results", async ({ lab, page }) => {
  for (const [example, id] of [
    ["butt-high-costs", "butt-3-aware"],
    ["butt-16-hosts", "membership-exchange"],
    ["butt-4-hosts", "work-stealing"],
  ]) {
    const expected = native(example, "-a", id, "--seed", "7");
    await lab.open(`#example=${example}&algorithm=${id}&run.seed=7&chart=figures`);
    for (const [name, key] of [
      ["Mean response", "mean_response"],
      ["99th percentile", "p99_response"],
      ["Mean imbalance", "mean_imbalance"],
      ["Tasks moved", "transfer_percent"],
    ]) {
      // The page shows three digits.
      const halfDigit = 10 ** Math.floor(Math.log10(expected[key])) / 200;
      const shown = async () =>
        Number.parseFloat(await page.getByRole("status", { name }).last().textContent());
      await expect.poll(async () => Math.abs((await shown()) - expected[key])).toBeLessThanOrEqual(halfDigit);
    }
  }
});

test("given queues open at their decision, which follows an edit", async ({ lab, page }) => {
  await lab.open("#example=butt-4-hosts");
  await page.getByLabel("Problem", { exact: true }).selectOption("given-queues");
  await expect(lab.why).toContainText("64% to H2 and 36% to H3");
  expect(await labelsOf(page, "The queues at the cursor")).toContain("donates above 7.5");
  await lab.press("Queues");
  await lab.type(3, 1, "5");
  await expect(lab.why).toContainText("100% to H2");
});

test("decisions step both ways, and time plays between them", async ({ lab, page }) => {
  await lab.open("#example=butt-4-hosts&algorithm=random&time=450");
  await expect(lab.position).toHaveText(/^Decision 2 of/);
  await lab.button("Previous step").click();
  await expect(page.getByRole("textbox", { name: "Time", exact: true })).toHaveValue("400");
  await lab.button("Next step").click();
  await expect(lab.why).toContainText("At time 600");
  await lab.button("View").click();
  await page.getByLabel("Speed").selectOption("20");
  await lab.button("Play").click();
  await expect(lab.position).toHaveText(/^Decision [4-9] of/);
  await lab.button("Pause").click();
  await expect(page).toHaveURL(/time=/);
});

test("one drag of the load slider is one undo step, and overload is named", async ({ lab, page }) => {
  await lab.open("#example=butt-4-hosts");
  const before = await response(page).textContent();
  await page.getByLabel("Arrival rate").fill("115");
  await expect(page.getByText("H1 is overloaded")).toBeVisible();
  await page.getByLabel("Arrival rate").fill("150");
  await expect(page.getByText("The system is overloaded")).toBeVisible();
  await lab.button("Undo").click();
  await expect(response(page)).toHaveText(before);
});

test("ticked policies are overlaid, and a reload keeps them and the run's length", async ({ lab, page }) => {
  await lab.open("#example=butt-4-hosts");
  await lab.showAll();
  await page.getByLabel("Draw Window").check();
  await page.getByLabel("Replications").fill("5");
  await lab.button("Response times").click();
  await page.reload();
  await expect(response(page)).toContainText("±");
  expect((await labelsOf(page, "Response times")).join()).toMatch(
    /(?=.*No balancing)(?=.*Window)(?=.*Random)/,
  );
});

test("a wrong period or mean names its field", async ({ lab, page }) => {
  await lab.open("#example=butt-4-hosts");
  await page.getByLabel("Period").fill("0");
  await expect(lab.alert).toContainText("period must be a number above 0");
  await page.getByLabel("Period").fill("50");
  await lab.type(1, 2, "-3");
  await expect(lab.alert).toContainText("The service time must be more than 0");
});

test("a network fills the costs in, until one is typed over", async ({ lab, page }) => {
  await lab.open("#example=butt-4-hosts");
  await lab.press("Costs");
  await page.getByLabel("Network").selectOption("line");
  await page.getByLabel("Cost of a hop").fill("2");
  await lab.type(1, 2, "9");
  await page.keyboard.press("Enter");
  expect((await lab.sheet())[1]).toBe("H1 | – | 9 | 4 | 6");
  await expect(page.getByLabel("Network")).toHaveValue("matrix");
});

test("a long run waits to be asked and can be stopped, and an overloaded one stops itself", async ({
  lab,
  page,
}) => {
  await lab.open("#example=hot-host&algorithm=window");
  await page.getByLabel("Tasks", { exact: true }).fill("100000000");
  await lab.button("Run Window").click();
  await expect(page.getByRole("progressbar")).not.toHaveJSProperty("value", 0);
  await lab.button("Stop").click();
  await expect(page.getByText("Window was stopped")).toBeVisible();
  await lab.algorithm.selectOption("none");
  await expect(lab.alert).toContainText("more than 200,000 tasks were waiting, most of them at H1");
});
