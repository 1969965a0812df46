/** Times a key press until the chart is turned into pixels, in turns with the released page. It asserts nothing. */

import { test } from "@playwright/test";
import { labOn } from "../e2e/lab";
import { PAGES, printHeading, printRow } from "./pages";
import { median } from "./report";
import { watchChart } from "./watchChart";
import { watchFrames } from "./watchFrames";

const ROUNDS = 41;
/** By then the searches behind the ranking have left the cores free. */
const SETTLE_MS = 6000;
const DATA = process.env.SCHEDLAB_DATA;

const back = () => "ArrowLeft";
const retype = (round) => (round > 0 && round % 2 === 0 ? "Backspace" : "7");
const zoom = (round) => (round % 8 < 4 ? "+" : "-");

/** Opens a link in each page, and returns the means to do the same in all of them. */
async function openAll(browser, hash, { watch = watchChart, reducedMotion = "reduce" } = {}) {
  const pages = [];
  for (const address of PAGES) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion });
    await page.addInitScript(watch);
    await page.goto(address + hash);
    await page.locator(".picture canvas").first().waitFor();
    pages.push(page);
  }
  const each = async (act) => {
    for (const page of pages) await act(page);
  };
  return {
    pages,
    each,
    settle: (time = SETTLE_MS) => pages[0].waitForTimeout(time),
    close: () => each((page) => page.context().close()),
    async time(name, keyFor, pause = 60) {
      const samples = pages.map(() => []);
      for (let round = 0; round < ROUNDS; round++) {
        for (const [at, page] of pages.entries()) {
          await page.keyboard.press(keyFor(round));
          samples[at].push(await page.evaluate("drawn"));
          await page.waitForTimeout(pause);
        }
      }
      printRow(`${name}, ms`, samples.map(median), 1);
    },
  };
}

const stepsMade = (page) => page.getByRole("slider", { name: "Steps made" });

async function openFile(page, path, steps) {
  await page.getByLabel("Open file").setInputFiles(`${DATA}/${path}`);
  await page.locator(".position", { hasText: `of ${steps}` }).waitFor();
}

test.beforeAll(printHeading);

for (const [name, link] of Object.entries({
  "a graph of 20,000 tasks":
    "layered&layered.tasks=20000&layered.width=20&layered.machines=16&algorithm=heft",
  "50,000 tasks": "loop&loop.tasks=50000&algorithm=mct",
  "50,000 jobs": "random-jobs&random-jobs.jobs=50000&algorithm=ldf",
})) {
  test(`steps in ${name}`, async ({ browser }) => {
    const all = await openAll(browser, `#generator=${link}`);
    await all.each((page) => page.locator(".ranking li button").first().waitFor());
    await all.settle();
    await all.time(`A step back, ${name}`, back);
    await all.close();
  });
}

for (const [tasks, machines] of [
  [512, 16],
  [8192, 64],
]) {
  const size = `${tasks} × ${machines}`;
  test(`steps in ${size}`, async ({ browser }) => {
    test.slow();
    const link = `#generator=braun&braun.tasks=${tasks}&braun.machines=${machines}&algorithm=min-min`;
    const all = await openAll(browser, link);
    await all.settle();
    for (const [where, step] of Object.entries({ middle: tasks / 2, end: tasks })) {
      await all.each((page) => stepsMade(page).fill(String(step)));
      await all.time(`A step near the ${where}, ${size}`, back);
    }
    await all.each((page) => labOn(page).cell(1, 1).click());
    // An edit starts the ranking again, which must not take the cores while the other page is timed.
    await all.time(`An edit, ${size}`, retype, 500 + 0.4 * tasks);
    await all.close();
  });
}

for (const [example, ids] of [
  ["zhu-feasibility", ["ldf", "feasibility", "minimum-finish", "buddy", "gray-code"]],
  ["jumping-the-queue", ["easy", "conservative"]],
]) {
  test(`steps in the NASA log, from ${example}`, async ({ browser }) => {
    test.skip(!DATA, "SCHEDLAB_DATA is not set");
    const all = await openAll(browser, `#example=${example}`);
    await all.each((page) => openFile(page, "swf/NASA-iPSC-1993-3.1-cln.swf.gz", 18066));
    for (const id of ids) {
      await all.each((page) => labOn(page).algorithm.selectOption(id));
      await all.settle(3000);
      // The algorithm's menu would take the arrow keys.
      await all.each((page) => page.evaluate("document.activeElement.blur()"));
      await all.each((page) => page.keyboard.press("End"));
      await all.time(`A step near the end, NASA log, ${id}`, back);
    }
    await all.time(`A zoom, NASA log, ${ids.at(-1)}`, zoom);
    await all.close();
  });
}

test("steps in Montage_1000", async ({ browser }) => {
  test.skip(!DATA, "SCHEDLAB_DATA is not set");
  const all = await openAll(browser, "#example=heuristics-disagree");
  await all.each((page) => openFile(page, "dax/Montage_1000.xml", 1000));
  await all.settle();
  await all.time("A step near the end, Montage_1000", back);
  await all.time("A zoom, Montage_1000", zoom);
  await all.close();
});

for (const hosts of [4, 16]) {
  test(`the load slider with ${hosts} hosts`, async ({ browser }) => {
    const all = await openAll(browser, `#example=butt-${hosts}-hosts`);
    await all.settle(2000);
    await all.each((page) => page.getByLabel("Arrival rate").focus());
    await all.time(`The load slider, ${hosts} hosts`, back);
    await all.close();
  });
}

for (const link of [
  "braun&braun.tasks=30&braun.machines=4",
  "layered&layered.tasks=30",
  "random-jobs&random-jobs.jobs=30",
]) {
  test(`motion in ${link}`, async ({ browser }) => {
    const options = { watch: watchFrames, reducedMotion: "no-preference" };
    const all = await openAll(browser, `#generator=${link}&step=0`, options);
    await all.settle();
    await all.each((page) => page.evaluate("work.clear()"));
    for (let step = 0; step < 30; step++) {
      await all.each(async (page) => {
        await page.keyboard.press("ArrowRight");
        await page.waitForTimeout(300);
      });
    }
    const frames = await Promise.all(all.pages.map((page) => page.evaluate("[...work.values()]")));
    printRow(`A frame of motion, 30 tasks, ${link.split("&")[0]}, ms`, frames.map(median), 1);
    await all.close();
  });
}
