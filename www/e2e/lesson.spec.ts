import { flaws } from "./flaws";
import { expect, PAGE, test } from "./lab";
import { give, wordsOf } from "./lessons";

async function place(page, moves) {
  for (const [task, machine] of moves.split(", ").map((move) => move.split(" "))) {
    await page.getByRole("button", { name: new RegExp(`^${task}`) }).press("Enter");
    await page.getByRole("button", { name: new RegExp(`^Put ${task} on ${machine}`) }).press("Enter");
  }
}

test("a wrong answer gets its own reply, a built schedule is checked, and progress is kept", async ({
  lab,
  page,
}) => {
  await lab.open("");
  await page.getByRole("button", { name: /First free machine/ }).click();
  await expect(page.getByRole("navigation")).toHaveCount(0);
  for (const [task, machine] of [1, 2, 3, 3, 1, 2, 1].entries()) {
    await page.getByRole("button", { name: new RegExp(`^T${task + 1}`) }).press("Enter");
    await page.getByRole("button", { name: new RegExp(`^Put T${task + 1} on M${machine}`) }).press("Enter");
  }
  await lab.press("Check");
  await expect(wordsOf(page)).toContainText("The makespan is 11.");
  await lab.press("Go on");
  await page.getByLabel("Your answer").fill("5");
  await page.keyboard.press("Enter");
  await expect(wordsOf(page)).toContainText("You said 5. That is when T5 starts.");
  expect(await page.evaluate(flaws)).toEqual([]);
  await page.reload();
  await expect(wordsOf(page)).toContainText("2 of 6");
  await lab.press("Close the lesson");
  await page.getByRole("button", { name: /First free machine.*1 of 6/ }).click();
  await expect(wordsOf(page)).toContainText("2 of 6");
});

test("a rule that is typed in a lesson is checked", async ({ lab, page }) => {
  await page.goto(`${PAGE}#lesson=write-your-own-rule`);
  await page
    .getByRole("textbox")
    .fill("pick t with greatest min(time(t, m) for m in machines)\nplace on m with least finish(t, m)");
  await expect(lab.makespan).toHaveText("10");
  await lab.press("Check");
  await expect(wordsOf(page)).toContainText("is LPT");
});

test("a board closes its gaps, starts again as it began, and is its lesson's own", async ({ lab, page }) => {
  await page.goto(`${PAGE}#lesson=searching-for-better`);
  await place(page, "T7 M2, T6 M1");
  await expect(page.getByText("The schedule ends at time 32.")).toBeVisible();
  await lab.press("Start again");
  await expect(page.getByText("The schedule ends at time 43.")).toBeVisible();

  await lab.follow("#lesson=unequal-machines&part=5");
  await expect(wordsOf(page)).toContainText("5 of 6");
  await lab.press("Check");
  await expect(wordsOf(page)).toContainText("You have still to place T1");

  await lab.follow("#lesson=unequal-machines");
  await expect(wordsOf(page)).toContainText("1 of 6");
  await place(page, "T2 M1, T3 M2, T1 M1");
  await lab.press("Check");
  await expect(wordsOf(page)).toContainText("Not yet The makespan is 160.");
  await place(page, "T1 M2, T3 M1");
  await lab.press("Check");
  await expect(wordsOf(page)).toContainText("Right The makespan is 100.");
});

test("the graph stays above the chart, and has the chart's room while only ranks are asked", async ({
  lab,
  page,
}) => {
  const graph = page.getByLabel(/^Task graph/).first();
  const chart = page.getByLabel(/^(Gantt chart|Your schedule)/).first();
  const isGraphAbove = async () => (await graph.boundingBox()).y < (await chart.boundingBox()).y;
  await page.goto(`${PAGE}#lesson=ranks-and-heft`);
  await expect.poll(isGraphAbove).toBe(true);
  await lab.press("Show me");
  await expect(lab.makespan).toHaveText("8");
  await expect.poll(isGraphAbove).toBe(true);

  await lab.follow("#lesson=ranks-and-heft&part=3");
  await expect(page.getByText("Rank 1 of 10 is done.")).toBeVisible();
  await expect(graph).toBeVisible();
  await expect(chart).toHaveCount(0);
  await lab.follow("#lesson=ranks-and-heft&part=4");
  await expect(chart).toBeVisible();
});

test("a reply does not outlive the result that it speaks of", async ({ lab, page }) => {
  await page.goto(`${PAGE}#lesson=preemption&part=4`);
  await lab.retype(page.getByRole("textbox", { name: "Deadline" }), "6");
  await expect(lab.makespan).toHaveText("6");
  await lab.press("Check");
  await expect(wordsOf(page)).toContainText("Not yet The makespan is 6.");
  await lab.retype(page.getByRole("textbox", { name: "Deadline" }), "4");
  await expect(wordsOf(page)).toContainText("Before your change The makespan is 6.");
  await lab.press("Check");
  await expect(wordsOf(page)).toContainText("Not yet A job does not fit before this deadline.");
  await expect(wordsOf(page)).not.toContainText("The makespan");
  await expect(page.getByText("Makespan so far")).toBeVisible();
});

test("a trial that is opened in a lesson leads back to the experiment", async ({ lab, page }) => {
  await page.goto(`${PAGE}#lesson=is-it-really-better&part=2`);
  await lab.press("Run");
  await expect(page.getByLabel("Trials done")).toHaveText("200 of 200 trials");
  await page.getByRole("table", { name: "Wins, ties and losses" }).getByRole("button").first().click();
  await lab.press("Back to the trials");
  await expect(lab.button("Run")).toBeVisible();
  await expect(page.getByLabel("Trials done")).toHaveText("200 of 200 trials");
});

test("the second half of a double tap presses nothing", async ({ lab, page }) => {
  await page.goto(`${PAGE}#lesson=unequal-machines&part=3`);
  await page.getByLabel("Your answer").fill("80");
  await page.evaluate(() => {
    window.clicks = 0;
    document.body.addEventListener("click", () => window.clicks++);
  });
  await lab.button("Check").dblclick();
  await expect(wordsOf(page)).toContainText("3 of 6");
  await page.keyboard.press("Shift");
  await lab.button("Go on").dblclick();
  await expect(wordsOf(page)).toContainText("4 of 6");
  await expect(lab.button("Show me")).toBeVisible();
  expect(await page.evaluate(() => window.clicks)).toBe(2);
});

test("only the parts that were done count, and a lesson goes on at the first that was not", async ({
  lab,
  page,
}) => {
  await page.goto(`${PAGE}#lesson=subcubes&part=6`);
  await give(page, { number: 7 });
  await lab.press("Close the lesson");
  await page.getByRole("button", { name: /Subcubes.*1 of 6/ }).click();
  await expect(wordsOf(page)).toContainText("1 of 6");
  await expect(lab.button("See")).toBeVisible();
  await expect(lab.button("Go on")).toBeHidden();
});

test("a lesson from a file keeps its progress, and another of that title does not inherit it", async ({
  lab,
  page,
}) => {
  const link = "#example=lecture&algorithm=min-min&step=0";
  await lab.open();
  for (const [number, isPassed] of [
    [20, false],
    [70, false],
    [20, true],
  ]) {
    const paragraphs = [
      { link, controls: [], text: "Look.", question: "When?", check: { number, within: 0 } },
    ];
    await lab.press("Help");
    await lab.give("Open a lesson", "mine.json", JSON.stringify({ title: "Week 1", paragraphs }));
    await expect(lab.button("Check")).toBeVisible();
    await expect(lab.button("Finish")).toBeVisible({ visible: isPassed });
    await give(page, { number });
    await lab.press("Finish");
  }
});

test("a lecturer puts a lesson together from three views, and all that was typed is in it", async ({
  lab,
  page,
}) => {
  await lab.open("#example=lecture&algorithm=min-min&step=1");
  for (const [text, question, kind, label, expected] of [
    ["T2 goes first.\nIt is short.", "What next?", "choices", /^The choices/, "*1\n* T1\n*T3"],
    ["<b>Then</b> T3.", "What next?", "number", "The right number", "160"],
    ["That is all.", "", "none", "What to say afterwards", "See you next week."],
  ]) {
    await lab.press("Lesson");
    await lab.press("Add the view on screen");
    await page.getByLabel("Text", { exact: true }).fill(text);
    await page.getByLabel("Question").fill(question);
    await page.getByLabel("What is checked").selectOption(kind);
    await page.getByLabel(label).fill(expected);
    await page.keyboard.press("Escape");
    if (question) await lab.press("Next step");
  }
  await page.reload();
  await lab.press("Lesson");
  const file = await lab.saved("Save the lesson");
  expect(JSON.parse(file).paragraphs[0].check).toEqual({ choices: ["*1", "T1", "T3"], right: ["T1", "T3"] });
  await page.keyboard.press("Escape");
  await lab.press("Help");
  await lab.give("Open a lesson", "mine.json", file);
  await expect(lab.makespan).toHaveText("20");
  expect(await wordsOf(page).innerText()).toContain("T2 goes first.\nIt is short.");
  await expect(lab.button("Next step")).toHaveCount(0);
  await give(page, { right: "T3" });
  await lab.press("Go on");
  await expect(wordsOf(page)).toContainText("<b>Then</b> T3.");
  await expect(lab.makespan).toHaveText("70");
  await give(page, { number: 160 });
  await lab.press("Go on");
  await expect(wordsOf(page)).toContainText("See you next week.");
  await lab.press("Finish");
  await expect(lab.grid).toBeVisible();
});
