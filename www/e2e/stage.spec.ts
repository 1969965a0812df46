/** Every mode shows the same parts, whole and working. */

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { flaws } from "./flaws";
import { expect, PAGE, test } from "./lab";

const LABS = [
  { example: "heuristics-disagree", pictures: ["Gantt chart", "Load imbalance"], bar: "T1", hasBoard: true },
  { example: "heft-paper", pictures: ["Gantt chart", "Task graph", "Load imbalance"], hasBoard: true },
  { example: "zhu-minimum-finish", pictures: ["Gantt chart", "Cube", "Load imbalance"], hasBoard: true },
  { example: "busy-morning", pictures: ["Gantt chart", "Queues", "Load imbalance"], slider: "Estimates" },
  { example: "butt-4-hosts", pictures: ["Queues", "Load imbalance"], slider: /rate/i },
];
const SIZES = [
  { width: 1280, height: 640 },
  { width: 1920, height: 1080 },
  { width: 390, height: 844 },
];

const pictureOf = (page, name) => page.getByRole("img", { name: new RegExp(`^${name}`) });
const pixelsOf = (picture) => picture.evaluate((canvas) => canvas.toDataURL());
const labelsOf = (picture) => picture.evaluate((canvas) => (canvas.labels ?? []).map(({ text }) => text));

async function inspectAtEverySize(page, where, pictures) {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    const message = `${where} at ${size.width}`;
    await expect.soft.poll(() => page.evaluate(flaws), { message, timeout: 2000 }).toEqual([]);
    for (const name of size.width > 1000 ? pictures : [])
      await expect.soft(pictureOf(page, name), message).toBeInViewport({ ratio: 0.99, timeout: 1000 });
    if (process.env.SHOTS)
      await page.screenshot({ path: `${process.env.SHOTS}/${message}.png`, fullPage: true });
  }
  await page.setViewportSize(SIZES[0]);
}

for (const { example, pictures, slider, hasBoard, bar } of LABS) {
  test(`${example} has its parts in every mode and layout`, async ({ lab, page }) => {
    test.slow();
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.setViewportSize(SIZES[0]);
    await lab.open(`#example=${example}`);
    for (const layout of ["full", "present", "embed"]) {
      for (const mode of ["step", "compare"]) {
        await lab.follow(`#example=${example}&mode=${mode}&layout=${layout}&step=3`);
        await expect(lab.position).toHaveText(/ 3 of/);
        await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
        for (const name of pictures) await expect.poll(() => labelsOf(pictureOf(page, name))).not.toEqual([]);
        if (slider) await expect(page.getByRole("slider", { name: slider })).toBeVisible();
        if (bar) await expect.poll(lab.labelTexts).toContain(bar);
        await inspectAtEverySize(page, `${example} ${mode} ${layout}`, pictures);
        const before = await pixelsOf(pictureOf(page, pictures[0]));
        await page.keyboard.press("PageDown");
        await expect(lab.position).toHaveText(/ 4 of/);
        await expect.poll(() => pixelsOf(pictureOf(page, pictures[0]))).not.toBe(before);
      }
      await lab.follow(`#example=${example}&mode=practise&layout=${layout}`);
      await expect(page.getByText(/^Question 1 of/)).toBeVisible();
      await inspectAtEverySize(page, `${example} predict ${layout}`, pictures.slice(0, -1));
      if (!hasBoard) continue;
      await lab.follow(`#example=${example}&mode=practise&exercise=build&layout=${layout}`);
      await expect(page.getByRole("group", { name: "Tasks to place" })).toBeVisible();
      await inspectAtEverySize(page, `${example} build ${layout}`, ["Your schedule"]);
    }
  });
}

test("Compare names each contender on its own picture and on the curve", async ({ lab, page }) => {
  await lab.open("#example=zhu-minimum-finish&mode=compare&algorithm=ldf&against=ffdh&layout=present");
  for (const name of ["Gantt chart", "Cube", "Load imbalance"])
    await expect.poll(() => labelsOf(pictureOf(page, name))).toEqual(expect.arrayContaining(["LDF", "FFDH"]));
  expect(await lab.labelTexts()).toContain("J1");
});

test("a link chooses the parts, and a wrong name is refused with the right ones", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min&layout=embed&show=chart,metrics,problem");
  await expect(pictureOf(page, "Load imbalance")).toHaveCount(0);
  await expect(lab.button("Next step")).toHaveCount(0);
  // Min-min ends with T1 on M1, after T2's 20.
  await lab.type(1, 1, "130");
  await expect(lab.makespan).toHaveText("150");
  await lab.follow("#example=lecture&show=chart,curves");
  await expect(lab.alert).toContainText(/one of chart, diagram, curve, .* not “curves”/);
});

test("dragging on the curve moves through the steps, in Present too", async ({ lab, page }) => {
  await lab.open("#example=heuristics-disagree&layout=present");
  await pictureOf(page, "Load imbalance").click({ position: { x: 4, y: 60 } });
  await expect(lab.position).toHaveText("Step 0 of 7");
});

for (const [link, label] of [
  ["zhu-feasibility&algorithm=feasibility", "Deadline"],
  ["butt-4-hosts&algorithm=random", "Period"],
]) {
  test(`in Present, a wrong ${label} moves neither its field nor the pictures`, async ({ lab, page }) => {
    await lab.open(`#example=${link}&layout=present`);
    const field = page.getByRole("textbox", { name: label });
    const places = () => Promise.all([field.boundingBox(), pictureOf(page, "Load imbalance").boundingBox()]);
    const before = await places();
    await field.fill("4/");
    await expect(lab.alert).toBeInViewport({ ratio: 0.99 });
    expect(await places()).toEqual(before);
  });
}

test("a clicker drives a question and a board at the projector", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min&mode=practise&layout=present");
  const question = page.getByRole("region", { name: "Question" });
  await expect(page.getByText(/^Question 1 of/)).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(question).toContainText("T2 can finish soonest");
  await page.keyboard.press("PageDown");
  await expect(page.getByText(/^Question 2 of/)).toBeVisible();
  await expect(question).not.toContainText("can finish soonest");
  await page.keyboard.press("PageUp");
  await expect(page.getByText(/^Question 1 of/)).toBeVisible();

  await lab.follow("#example=lecture&mode=practise&exercise=build&placed=1:0,0:0,0:20&layout=present");
  const own = page.getByLabel("Your makespan");
  await expect(own).toHaveText("100");
  await page.keyboard.press("PageUp");
  await expect(own).toHaveText("–");
  await page.keyboard.press("PageDown");
  await expect(own).toHaveText("100");
});

test("in reveal.js a dark figure takes the clicker while it has steps, and then hands it back", async ({
  lab,
  page,
}) => {
  const manual = readFileSync(new URL("../../docs/teaching.md", import.meta.url), "utf8");
  const lines = manual.split("```js")[1].split("```")[0];
  const reveal = new URL("../node_modules/reveal.js/dist", import.meta.url).href;
  const source = `${PAGE}#example=lecture&algorithm=min-min&step=0&layout=embed`;
  const deck = test.info().outputPath("deck.html");
  writeFileSync(
    deck,
    `<link rel="stylesheet" href="${reveal}/reveal.css">
    <div class="reveal"><div class="slides">
      <section>First</section>
      <section><iframe src="${source}" width="100%" height="560" style="color-scheme: dark"></iframe></section>
      <section>Last</section>
    </div></div>
    <script src="${reveal}/reveal.js"></script>
    <script>Reveal.initialize({ transition: "none" }); ${lines}</script>`,
  );
  // The emulation would set the scheme of every frame.
  await lab.page.emulateMedia({ colorScheme: null });
  await page.goto(pathToFileURL(deck).href);
  const slide = () => page.evaluate("Reveal.getIndices().h");
  const figure = page.frameLocator("iframe");
  const position = figure.getByText(/^Step \d of 3$/);
  await page.keyboard.press("PageDown");
  await expect(position).toBeVisible();
  await expect(figure.locator("html")).toHaveCSS("background-color", "rgb(16, 20, 29)");
  for (const step of [1, 2, 3]) {
    await page.keyboard.press("PageDown");
    await expect(position).toHaveText(`Step ${step} of 3`);
    expect(await slide()).toBe(1);
  }
  await page.keyboard.press("PageDown");
  await expect.poll(slide).toBe(2);

  // After a click in the figure, the keys go to it first.
  await page.keyboard.press("PageUp");
  await expect.poll(slide).toBe(1);
  // In Firefox, Playwright cannot find a point within a frame that the deck has scaled.
  const frame = await page.locator("iframe").boundingBox();
  const [across, down] = await figure.getByRole("button", { name: "First step" }).evaluate((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return [(x + width / 2) / innerWidth, (y + height / 2) / innerHeight];
  });
  await page.mouse.click(frame.x + across * frame.width, frame.y + down * frame.height);
  await expect(position).toHaveText("Step 0 of 3");
  await page.keyboard.press("PageUp");
  await expect.poll(slide).toBe(0);
  await page.keyboard.press("PageDown");
  await expect.poll(slide).toBe(1);
});

test("a long number fits its cell in a narrow window", async ({ lab, page }) => {
  await page.setViewportSize(SIZES[0]);
  await lab.open("#example=zhu-minimum-finish");
  await lab.type(1, 3, "1000");
  await page.keyboard.press("Enter");
  await expect(lab.cell(1, 3)).toBeInViewport({ ratio: 0.99 });
  expect(await page.evaluate(flaws)).toEqual([]);
});

const heightOf = async (picture) => (await picture.boundingBox()).height;
const isScrolled = (region) =>
  region.evaluate((own) =>
    [own, own.firstElementChild, own.parentElement].some((box) => box.scrollHeight > box.clientHeight + 1),
  );
const LAPTOP = { width: 1366, height: 768 };

test("under a strategy the chart is tall beside the cube, and the reason is whole", async ({ lab, page }) => {
  await page.setViewportSize(LAPTOP);
  await lab.open("#example=buddy-misses&algorithm=buddy&step=5");
  await expect(lab.why).toContainText("merges with its buddy");
  expect(await heightOf(lab.chart)).toBeGreaterThan(170);
  await expect.poll(() => labelsOf(pictureOf(page, "Cube"))).toContain("Buddy’s tree of blocks");
  expect(await isScrolled(lab.why)).toBe(false);
});

test("Present shows a policy's remarks without scrolling, and a tall curve for three policies", async ({
  lab,
  page,
}) => {
  await page.setViewportSize(LAPTOP);
  await lab.open("#example=butt-4-hosts&layout=present");
  for (const policy of ["butt-1", "butt-2", "butt-3", "dimension-exchange"]) {
    await lab.follow(`#example=butt-4-hosts&algorithm=${policy}&step=1&layout=present`);
    await expect(lab.algorithm).toHaveValue(policy);
    for (let step = 1; step <= 6; step++) {
      await expect(lab.position).toContainText(`Decision ${step} of`);
      expect(await isScrolled(lab.why), `${policy} at ${step}`).toBe(false);
      await page.keyboard.press("PageDown");
    }
  }
  await lab.follow(
    "#example=butt-4-hosts&mode=compare&algorithm=sender-initiated&against=none,butt-1&layout=present",
  );
  await expect(page.getByText(/^Time .*Sender-initiated:\s*Waiting/)).toBeVisible();
  expect(await heightOf(pictureOf(page, "Load imbalance"))).toBeGreaterThan(230);
});
