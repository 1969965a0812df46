/** The door that the build drew, which stands in until the core is ready. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, labOn, PAGE, test } from "./lab";

const LIVE_CHART = "canvas[aria-label='Your schedule']";

/** Runs in the page: the core is not ready until `window.letStart` is called. */
function holdBackCore() {
  const { compile } = WebAssembly;
  const allowed = new Promise((resolve) => {
    window.letStart = resolve;
  });
  WebAssembly.compile = (bytes) => allowed.then(() => compile(bytes));
}

/** Returns the function that lets the live page take over. */
async function openEarly(page, hash = "") {
  await page.addInitScript(holdBackCore);
  await page.goto(PAGE + hash);
  await page.evaluate(() => document.fonts.ready.then(() => {}));
  return async () => {
    await page.evaluate("letStart()");
    await page.locator(".page:not(.early)").waitFor();
  };
}

/** Runs in the page: the box of everything that is not inside a picture. */
function boxes() {
  const all = [...document.querySelectorAll(".page *:not(canvas, .stretching, .stretching *)")];
  return all.map((each) =>
    [each.tagName, each.className, JSON.stringify(each.getBoundingClientRect())].join(),
  );
}

/** Runs in the page: the early chart's labels, each at the point on its baseline by which it is aligned. */
function earlyLabels() {
  const chart = document.querySelector(".stretching");
  const shown = [...chart.querySelectorAll("text")].filter((each) => each.getBoundingClientRect().width > 0);
  return shown.map((label) => ({
    text: label.textContent,
    colour: getComputedStyle(label).fill,
    x:
      label.x.baseVal.getItem(0).value +
      label.dx.baseVal.getItem(0).value +
      Number.parseFloat(label.ownerSVGElement.style.left),
    y: label.getStartPositionOfChar(0).y + Number.parseFloat(label.ownerSVGElement.style.top),
  }));
}

/** Runs in the page: the same of every canvas. */
function recordLiveLabels() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const { style } = document.createElement("i");
    style.color = this.fillStyle;
    this.canvas.painted = { ...this.canvas.painted, [text]: { text, colour: style.color, x, y } };
    fillText.call(this, text, x, y);
  };
}

async function pointOnRow(page, row) {
  const { x, y, width, height } = await page.getByRole("img", { name: "Your schedule" }).boundingBox();
  return [x + width / 2, y + (height * (row - 0.5)) / 3];
}

test("the door comes in the file's first bytes", () => {
  expect(readFileSync(new URL(PAGE)).subarray(0, 100_000).toString()).toContain("Can you finish before 43?");
});

test("the whole file is at most 2.2 MB gzipped", () => {
  expect(gzipSync(readFileSync(new URL(PAGE))).length).toBeLessThanOrEqual(2_200_000);
});

for (const [width, height, colorScheme] of [
  [1366, 768, "light"],
  [1024, 700, "dark"],
  [390, 844, "dark"],
  [320, 640, "light"],
  [2560, 1440, "light"],
]) {
  test(`at ${width} × ${height}, ${colorScheme}, nothing jumps when the live door takes over`, async ({
    lab: { page },
  }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await page.addInitScript(recordLiveLabels);
    const letStart = await openEarly(page);
    await page.getByRole("button", { name: /^13\./ }).scrollIntoViewIfNeeded();
    const earlyBoxes = await page.evaluate(boxes);
    const early = await page.evaluate(earlyLabels);
    expect(early.map(({ text }) => text)).toEqual(expect.arrayContaining(["0", "M3", "Min-min: 43"]));

    await letStart();
    expect(await page.evaluate(boxes)).toEqual(earlyBoxes);
    const live = await page.locator(LIVE_CHART).evaluate(({ painted }) => painted);
    expect(early.map(({ text }) => text).sort()).toEqual(Object.keys(live).sort());
    for (const { text, colour, x, y } of early) {
      expect(colour, text).toBe(live[text].colour);
      expect(Math.hypot(x - live[text].x, y - live[text].y), text).toBeLessThan(1.5);
    }
  });
}

test("tasks that are dragged, clicked or picked up before the core is ready are not lost", async ({
  lab,
  page,
}) => {
  const letStart = await openEarly(page);
  await lab.button("T1").hover();
  await page.mouse.down();
  await page.mouse.move(...(await pointOnRow(page, 1)));
  await page.mouse.up();
  await lab.button("T4").click();
  await page.mouse.click(...(await pointOnRow(page, 2)));
  await lab.press("T3");
  await expect(lab.button("T3")).toHaveAttribute("aria-pressed", "true");

  await letStart();
  await expect(lab.button("T1 on M1")).toBeVisible();
  await expect(lab.button("T4 on M2")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Put T3 on M1/ })).toBeFocused();
  await expect(page.getByRole("status")).toContainText("5 to go.");
});

test("a drag that is under way when the core is ready ends where it is let go", async ({ lab, page }) => {
  await openEarly(page);
  await lab.button("T2").hover();
  await page.mouse.down();
  await page.mouse.move(...(await pointOnRow(page, 3)));
  await page.evaluate("letStart()");
  // The app notes the tab's place just before it would take over.
  await page.waitForFunction(() => sessionStorage.length > 0);
  await page.mouse.up();
  await expect(lab.button("T2 on M3")).toBeVisible();
});

test("a tap on a phone is not lost", { tag: "@chromium" }, async ({ browser }) => {
  const page = await browser.newPage({
    hasTouch: true,
    isMobile: true,
    viewport: { width: 390, height: 844 },
  });
  const lab = labOn(page);
  const letStart = await openEarly(page);
  await lab.button("T5").tap();
  await page.touchscreen.tap(...(await pointOnRow(page, 2)));
  await letStart();
  await expect(lab.button("T5 on M2")).toBeVisible();
  await page.close();
});

for (const [role, name, outcome] of [
  ["button", /^Task graphs/, "Rank 1 of 10"],
  ["button", "Help", "This is Schedlab"],
  ["link", "Watch Min-min try", "Step 1 of 7"],
]) {
  test(`an early press of ${name} is carried out`, async ({ lab: { page } }) => {
    const letStart = await openEarly(page);
    await page.getByRole(role, { name }).click();
    await letStart();
    await expect(page.getByText(outcome)).toBeVisible();
  });
}

test("a file that is chosen early is opened", async ({ lab, page }) => {
  const letStart = await openEarly(page);
  await lab.openFile("mine.json", '{"kind":"bag","machines":1,"tasks":[{"name":"A","time":5}]}');
  await letStart();
  await expect(lab.makespan).toHaveText("5");
});

test("a link never shows the door", async ({ lab, page }) => {
  const letStart = await openEarly(page, "#example=lecture&step=2");
  await expect(page.getByRole("heading")).toHaveText(["Schedlab"]);
  await letStart();
  await expect(lab.position).toHaveText("Step 2 of 3");
});

test("a second visit shows the early door again, but not once there is stored work", async ({
  lab,
  page,
}) => {
  await lab.open("");
  const second = labOn(await page.context().newPage());
  const letSecondStart = await openEarly(second.page);
  await second.button("T1").click();
  await second.page.mouse.click(...(await pointOnRow(second.page, 1)));
  await letSecondStart();
  await second.page.waitForFunction(() => localStorage.length > 0);

  const third = labOn(await page.context().newPage());
  const letThirdStart = await openEarly(third.page);
  await expect(third.page.getByRole("heading")).toHaveText(["Schedlab"]);
  await letThirdStart();
  await expect(third.button("T1 on M1")).toBeVisible();
});

test("of two early presses, the later one counts", async ({ lab: { page } }) => {
  const letStart = await openEarly(page);
  await page.getByRole("link", { name: "Watch Min-min try" }).click();
  await page.getByRole("button", { name: /^Task graphs/ }).click();
  await letStart();
  await expect(page.getByText("Rank 1 of 10")).toBeVisible();
});

test("going back to the puzzle takes back an early press", async ({ lab, page }) => {
  const letStart = await openEarly(page);
  await page.getByRole("button", { name: /^Task graphs/ }).click();
  await lab.button("T4").click();
  await page.mouse.click(...(await pointOnRow(page, 2)));
  await letStart();
  await page.waitForTimeout(500);
  await expect(lab.button("T4 on M2")).toBeVisible();
});

test("of two files that are chosen early, the later one is opened", async ({ lab, page }) => {
  const letStart = await openEarly(page);
  for (const time of [5, 8])
    await lab.openFile(`${time}.json`, `{"kind":"bag","machines":1,"tasks":[{"name":"A","time":${time}}]}`);
  await letStart();
  await expect(lab.makespan).toHaveText("8");
});

test("a link that is followed while a reload is starting is shown", async ({ lab, page }) => {
  const letStart = await openEarly(page, "#example=lecture&step=2");
  await letStart();
  await page.reload();
  await page.evaluate('location.hash = "#example=heft-paper&algorithm=heft"');
  await letStart();
  await expect(lab.makespan).toHaveText("80");
});

for (const [fault, spoil] of Object.entries({
  "cut short": (text) => text.slice(0, 0.7 * text.length),
  damaged: (text) => text.replace(/(<script type="application\/x-xz">.{4000}).{400}/, "$1"),
})) {
  test(`a copy that is ${fault} says so`, async ({ page }, { outputDir }) => {
    mkdirSync(outputDir, { recursive: true });
    writeFileSync(`${outputDir}/index.html`, spoil(readFileSync(new URL(PAGE), "utf8")));
    await page.goto(pathToFileURL(`${outputDir}/index.html`).href);
    await expect(page.getByText("This copy may be damaged or incomplete")).toBeVisible();
  });
}
