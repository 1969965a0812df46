import { flaws } from "./flaws";
import { expect, labOn, test } from "./lab";

const DISAGREE = "#example=heuristics-disagree&algorithm=min-min";

const review = (page) => page.getByRole("region", { name: "Review" });
const curve = (page) => review(page).getByRole("img");
const changes = (page) => page.getByRole("list", { name: "Your changes" });

/** Finds a label of the chart, in the window's pixels. */
async function spotOf(lab, text) {
  await expect.poll(lab.labelTexts).toContain(text);
  const { x, top, bottom } = (await lab.labels()).find((label) => label.text === text);
  const box = await lab.chart.boundingBox();
  const scale = box.width / (await lab.chart.evaluate((canvas) => canvas.clientWidth));
  return { x: box.x + scale * x, y: box.y + (scale * (top + bottom)) / 2 };
}

/** The axis must be labelled at 0 and at `tick`. */
async function pixelAt(lab, time, tick) {
  const zero = await spotOf(lab, "0");
  return zero.x + (((await spotOf(lab, String(tick))).x - zero.x) * time) / tick;
}

async function pull(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
}

async function carry(lab, task, machine) {
  const from = await spotOf(lab, task);
  await pull(lab.page, from, { x: from.x, y: (await spotOf(lab, machine)).y });
  await lab.page.mouse.up();
}

for (const layout of ["full", "present", "embed"]) {
  test(`a bar that is dragged takes over its step, in the ${layout} layout`, async ({ lab, page }) => {
    await lab.open(`#example=lecture&algorithm=min-min&layout=${layout}`);
    await carry(lab, "T3", "M1");
    await expect(page.getByText("160 → 100")).toBeVisible();
    await expect(changes(page)).toContainText("Step 2: you put T3 on M1");
    await expect(page).toHaveURL(/force=2:T3:M1/);
    await lab.press("Take back step 2");
    await expect(lab.makespan).toHaveText("160");
  });
}

test("a pale bar, a cell of the table and the keyboard take over a step too", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min&step=2");
  const pale = await spotOf(lab, "would end at 80");
  await page.mouse.click(pale.x, pale.y);
  await expect(lab.why).toContainText("You put T3 on M1");
  await lab.why.getByTitle("Click to put T1 on M2 instead.").click();
  await expect(changes(page).getByRole("listitem")).toHaveText([/Step 2: you put T1 on M2/]);

  await lab.press("optimal");
  await lab.press("Take over a step");
  await page.getByLabel("Put the task").selectOption({ label: "T1" });
  await page.getByLabel("On the machine").selectOption({ label: "M1" });
  await lab.press("Put it there");
  await expect(lab.why).toContainText("You put T1 on M1, where it runs from time 20 to time 160.");
});

test("a finger drags a bar without scrolling the page @chromium", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  await lab.open("#example=lecture&algorithm=min-min");
  const from = await spotOf(lab, "T3");
  const { y } = await spotOf(lab, "M1");
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (const share of [0.3, 0.6, 1])
    await touch("touchMove", { x: from.x, y: from.y + share * (y - from.y) });
  await touch("touchEnd");
  await expect(lab.makespan).toHaveText("100");
});

test("MCT's mistake on a table of one's own is found, mended and sent as a link", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=mct");
  // MCT gives T1 to M1, by 10 against 11, and so ends at 10 + 20 = 30. With T1 on M2 it ends at 20.
  const rows = [
    ["10", "11"],
    ["20", "90"],
    ["9", "5"],
  ];
  for (const [row, times] of rows.entries())
    for (const [column, time] of times.entries()) await lab.type(row + 1, column + 1, time);
  await page.keyboard.press("Enter");
  await lab.button("50% above optimal").click();
  await expect(curve(page)).toHaveAccessibleName(/: 20, 30, 30, 30$/);
  await expect(review(page)).toContainText("Step 1 adds 10 to the makespan.");
  expect(await page.evaluate(flaws)).toEqual([]);
  await lab.press("Try the best move");
  await expect(page.getByText("30 → 20")).toBeVisible();
  await expect(page).toHaveURL(/force=.*problem=/);

  const friend = labOn(await page.context().newPage());
  await friend.open(new URL(page.url()).hash);
  await expect(friend.page.getByText("30 → 20")).toBeVisible();
  await expect(review(friend.page)).toContainText("No step is a mistake");
});

test("a changed run is saved under another name, and what cannot be done says why", async ({ lab, page }) => {
  await lab.open(`${DISAGREE}&force=5:T7:M2`);
  await expect(lab.makespan).toHaveText("32");
  await lab.press("Export");
  const saved = JSON.parse(String(await lab.saved("Schedule as JSON")));
  expect(saved).toMatchObject({ algorithm: "min-min-changed", makespan: 32 });
  await page.keyboard.press("Escape");

  await lab.follow("#example=heft-paper&algorithm=heft&force=1:T2:P1");
  await expect(lab.alert).toContainText("T2 is not ready, because its parent T1 is not placed yet.");
  await expect(lab.makespan).toHaveText("80");
  await lab.follow("#generator=braun&braun.tasks=50&braun.machines=4&algorithm=mct&review=on");
  await expect(review(page)).toContainText("at most 40 tasks");
});

test("a run time and a ready time are dragged on the chart", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min");
  const { y } = await spotOf(lab, "M2");
  await pull(page, { x: (await pixelAt(lab, 70, 100)) - 3, y }, { x: (await pixelAt(lab, 90, 100)) - 3, y });
  await expect(page.getByText("Red marks an anomaly")).toBeVisible();
  await page.mouse.up();
  await expect(lab.cell(3, 2)).toHaveText("90");
  await expect(lab.makespan).toHaveText("100");

  await pull(page, { x: (await pixelAt(lab, 0, 100)) + 2, y }, { x: (await pixelAt(lab, 10, 100)) + 2, y });
  await page.mouse.up();
  await expect(lab.makespan).toHaveText("110");
});

test("in Compare a bar's end changes the time on that bar's own machine", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min&mode=compare&against=max-min");
  // The first T3 that is drawn is Min-min's, which runs on M2 from 0 to 70.
  const { y } = await spotOf(lab, "T3");
  await pull(page, { x: (await pixelAt(lab, 70, 100)) - 3, y }, { x: (await pixelAt(lab, 90, 100)) - 3, y });
  await page.mouse.up();
  await expect.poll(lab.sheet).toContain("T3 | 60 | 90");
});

test("a clicker makes the heuristic's moves, it finishes a board, and that is reviewed", async ({
  lab,
  page,
}) => {
  await lab.open("#example=lecture&algorithm=min-min&mode=practise&exercise=build&layout=present");
  await lab.button("Let it finish").waitFor();
  await page.keyboard.press("PageDown");
  await expect(lab.button("T2 on M1")).toBeVisible();
  await lab.press("Let it finish");
  await expect(page.getByLabel("Your makespan")).toHaveText("160");
  await lab.press("Review your schedule");
  await expect(curve(page)).toHaveAccessibleName(/: 100, 100, 160, 160$/);
});

test("a question in Practise is never reviewed", async ({ lab, page }) => {
  await lab.open(`${DISAGREE}&review=on`);
  await expect(review(page)).toContainText("Step 5 adds 11");
  await lab.follow(`${DISAGREE}&review=on&force=5:T7:M2&mode=practise`);
  await expect(page.getByRole("button", { name: "Practise", pressed: true })).toBeVisible();
  await expect(review(page)).toHaveCount(0);
  await expect(changes(page)).toHaveCount(0);
});

test("Find says when nothing matches", async ({ lab, page }) => {
  await lab.open("#example=heft-paper");
  await page.getByLabel("Find a task").fill("10");
  await expect(page.getByRole("group", { name: "T10" })).toBeVisible();
  await page.getByLabel("Find a task").fill("11");
  await expect(page.getByText("No task has that in its name or its label.")).toBeVisible();
});

test("a changed run has a row of its own in the ranking", async ({ lab, page }) => {
  await lab.open(`${DISAGREE}&force=5:T7:M2`);
  const row = (name) => page.getByRole("list", { name: /Ranking|Without/ }).getByRole("button", { name });
  await expect(row(/^Min-min, changed optimal: 32/)).toHaveAttribute("aria-current", "true");
  await row(/^Min-min 43/).click();
  await expect(lab.makespan).toHaveText("43");
  await expect(row(/changed/)).toHaveCount(0);
  await lab.follow("#example=heuristics-disagree&algorithm=rule&force=5:T7:M2");
  await expect(row(/^My Min-min, changed/)).toBeVisible();
});

test("on a hypercube a job is dragged to another subcube, and a sideways drag moves the time", async ({
  lab,
  page,
}) => {
  await lab.open("#example=buddy-misses&algorithm=buddy");
  const bar = await spotOf(lab, "J1");
  await pull(page, bar, { x: await pixelAt(lab, 10, 10), y: bar.y + 3 });
  await page.mouse.up();
  await expect(page.getByText(/^At time 10, /)).toBeVisible();
  await expect(changes(page)).toHaveCount(0);
  // With J3 after J2 on 01**, the block 1*** is free as soon as J4 has ended, at time 4.
  await pull(page, await spotOf(lab, "J3"), { x: bar.x, y: (await spotOf(lab, "J2")).y });
  await page.mouse.up();
  await expect(changes(page)).toContainText("Step 3: you put J3 on 01**");
  await expect(page.getByText("11 → 10")).toBeVisible();
  await expect(page).toHaveURL(/force=3:J3:01\*\*/);
  await page.reload();
  await expect(page.getByText("11 → 10")).toBeVisible();
});

test("a subcube is given from the cube, from the table and by keyboard", async ({ lab, page }) => {
  await lab.open("#example=buddy-misses&algorithm=buddy");
  await page.getByLabel("Light up").fill("*1**");
  await lab.press("Put J5 on *1** instead");
  await expect(lab.why).toContainText("You put J5 on *1**, where it runs from time 2 to time 5.");
  await lab.why.getByTitle("Click to put J5 on 1*** instead.").first().click();
  await expect(lab.why).toContainText("You put J5 on 1***, where it runs from time 8 to time 11.");
  await page.getByRole("button", { name: /above/ }).click();
  await lab.press("Take over a step");
  await page.getByLabel("On the subcube").selectOption("*1**");
  await lab.press("Put it there");
  await expect(page.getByText("11 → 8")).toBeVisible();
  expect(await page.evaluate(flaws)).toEqual([]);
});

test("the bars still slide where their change makes the chart smaller @chromium", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await lab.open("#example=lecture&algorithm=min-min");
  await page.getByRole("button", { name: /^[\d.]+% above optimal$/ }).waitFor();
  await page.addStyleTag({ content: ".changes { min-height: 90px }" });
  const heights = await lab.chart.evaluateHandle((canvas) => {
    const context = canvas.getContext("2d");
    const painted = [];
    context.clearRect = (...box) => {
      painted.push(canvas.height);
      CanvasRenderingContext2D.prototype.clearRect.apply(context, box);
    };
    return painted;
  });
  await carry(lab, "T3", "M1");
  // A cut would paint the smaller chart just once.
  const countSmaller = () => heights.evaluate((all) => all.filter((height) => height < all[0]).length);
  await expect.poll(countSmaller).toBeGreaterThan(1);
});

for (const [name, link, width] of [
  ["a table", `${DISAGREE}&step=5`, 1366],
  ["a typed rule", "#example=heuristics-disagree&algorithm=rule&step=5", 1366],
  ["a graph in a narrow window", "#example=heft-paper&algorithm=heft&step=5", 1140],
  ["a slide", `${DISAGREE}&step=5&layout=present`, 1366],
]) {
  test(`neither a change nor a step resizes the chart of ${name}`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height: 768 });
    await lab.open(link);
    await page.getByRole("button", { name: /above optimal$/ }).waitFor();
    const before = await lab.chart.boundingBox();
    const machine = link.includes("heft") ? "P" : "M";
    await lab.follow(`${link}&force=1:T1:${machine}2,2:T2:${machine}1,3:T3:${machine}1`);
    await expect(changes(page)).toHaveText(/Step 3: you put T3 on .1/);
    await expect(page.getByText(/\d+ → \d+/)).toBeVisible();
    expect(await lab.chart.boundingBox()).toEqual(before);
    expect(await page.evaluate(flaws)).toEqual([]);
    await lab.press("Last step");
    expect(await lab.chart.boundingBox()).toEqual(before);
    await lab.press("Take back step 1");
    await expect(page).toHaveURL(/force=2:T2:.1,3:T3:.1/);
  });
}

test("Undo and Redo go through changes and edits in the order in which they were made", async ({
  lab,
  page,
}) => {
  await lab.open("#example=lecture&algorithm=min-min");
  await lab.type(1, 1, "150");
  await page.keyboard.press("Enter");
  await expect(lab.makespan).toHaveText("170");
  await carry(lab, "T3", "M1");
  await expect(lab.makespan).toHaveText("100");
  await lab.type(1, 2, "110");
  await page.keyboard.press("Enter");
  await expect(lab.makespan).toHaveText("110");
  for (const [button, makespans] of [
    ["Undo", ["100", "170", "160"]],
    ["Redo", ["170", "100", "110"]],
  ])
    for (const makespan of makespans) {
      await lab.press(button);
      await expect(lab.makespan).toHaveText(makespan);
    }
});

test("with many machines, a change is left to the worker", async ({ lab, page }) => {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      postMessage(message, ...rest) {
        if (message.path?.[0] === "solve") window.forcedThere = message.argumentList[3].value.length;
        super.postMessage(message, ...rest);
      }
    };
  });
  for (const [machines, expected] of [
    [4, 1],
    [40, 0],
  ]) {
    await lab.open(`#generator=braun&braun.tasks=6&braun.machines=${machines}&algorithm=mct&force=1:T2:0`);
    await expect(page.getByText(/\d → ≈?\d/)).toBeVisible();
    await lab.press("Take back step 1");
    await expect(page.getByText(/\d → ≈?\d/)).toHaveCount(0);
    expect(await page.evaluate("forcedThere")).toBe(expected);
  }
});

test("an open review leaves the ranking in view, with the changed run's row", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 640 });
  await lab.open(`${DISAGREE}&force=5:T7:M2&review=on`);
  await expect(review(page)).toContainText("No step is a mistake");
  await expect(page.getByRole("button", { name: /^Min-min, changed/ })).toBeInViewport({ ratio: 0.99 });
  expect((await curve(page).boundingBox()).height).toBeLessThan(50);
});

test("a run that cannot be reviewed offers only what can be done", async ({ lab, page }) => {
  await lab.open("#example=buddy-misses&algorithm=buddy");
  await page.getByRole("button", { name: /above optimal$/ }).click();
  await expect(lab.button("Take over a step")).toBeVisible();
  await expect(review(page)).toHaveCount(0);
  await lab.button("Show an optimal schedule").click();
  await expect(lab.makespan).toHaveText("8");

  // A search has no step to review or to take over, and nothing is better than its result.
  await lab.follow("#example=lecture&algorithm=best");
  await expect(lab.makespan).toHaveText("100");
  await expect(page.getByRole("term").filter({ hasText: /^optimal$/ })).toBeVisible();
  await expect(lab.button("optimal")).toHaveCount(0);
});

test("a step that is taken over from the verdict's menu leaves no menu over the pictures", async ({
  lab,
  page,
}) => {
  await lab.open("#example=buddy-misses&algorithm=buddy");
  const verdict = page.getByRole("button", { name: /above optimal$/ });
  await verdict.click();
  await lab.button("Take over a step").click();
  await page.getByLabel("At step").selectOption("2");
  await lab.button("Put it there").click();
  await expect(page.getByText(/^Step 2: you put J2/)).toBeVisible();
  await expect(page.locator(".dropdown:popover-open")).toHaveCount(0);
  await expect(verdict).toBeFocused();
});
