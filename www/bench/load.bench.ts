/** The page under load: the papers, the finder, long tasks, many bars and many edits. It prints figures and asserts none. */

import { test } from "@playwright/test";
import { labOn } from "../e2e/lab";
import { report, reportMemory } from "./report";

function watchLongTasks() {
  window.longTasks = [];
  new PerformanceObserver((list) =>
    longTasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: "longtask" });
}

async function reportLongTasks(page, what, work) {
  await page.waitForTimeout(1500);
  await page.evaluate("longTasks.length = 0");
  await work();
  const found = await page.evaluate("longTasks");
  report(`Tasks over 50 ms while ${what} (${found.length})`, found.length > 0 ? found : [0]);
}

async function timed(wait) {
  const from = performance.now();
  await wait();
  return performance.now() - from;
}

for (const id of ["braun", "xsufferage", "p-tsa", "butt-static", "butt-dynamic", "butt-clusters", "zhu"]) {
  test(id, async ({ page }) => {
    const lab = labOn(page);
    await lab.open(`#study=${id}`);
    await page.waitForTimeout(2500);
    await lab.press("Run");
    const first = await timed(() => page.waitForFunction(() => document.querySelector("[role=img] > svg")));
    report(`${id}: first results`, [first]);
    report(`${id}: all`, [first + (await timed(() => lab.button("Files").waitFor({ timeout: 200_000 })))]);
  });
}

test("100,000 trials", async ({ page, browser }) => {
  const lab = labOn(page);
  await page.addInitScript(watchLongTasks);
  await lab.open(
    "#study=custom&study.generator=braun&study.tasks=12&study.machines=3&study.algorithms=mct,min-min,max-min,sufferage&study.trials=100000",
  );
  await reportLongTasks(page, "running 100,000 trials", async () => {
    await lab.press("Run");
    await lab.button("Files").waitFor({ timeout: 250_000 });
  });
  if (process.platform === "linux") await reportMemory(browser, "100,000 trials");
});

test("the finder", async ({ page }) => {
  const [lab, samples] = [labOn(page), []];
  for (const link of [
    "algorithm=min-min",
    "algorithm=max-min",
    "example=heft-paper",
    "example=bad-order&algorithm=ldf&against=",
  ]) {
    await page.goto("about:blank");
    await lab.open(`#${link}&mode=compare`);
    await page.waitForTimeout(1500);
    await lab.press("Find such a problem");
    samples.push(await timed(() => page.waitForFunction(() => document.body.textContent.includes("Found."))));
  }
  report("The finder, on four questions", samples);
});

test("typing and stepping", async ({ page }) => {
  const lab = labOn(page);
  await page.addInitScript(watchLongTasks);
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...given) => {
      window.core = await instantiate(...given);
      return core;
    };
  });
  await lab.open("#generator=braun&algorithm=min-min");
  const press = async (count, keyFor) => {
    for (let round = 0; round < count; round++) await page.keyboard.press(keyFor(round), { delay: 30 });
  };
  await reportLongTasks(page, "stepping", () => press(100, () => "ArrowLeft"));
  await lab.cell(1, 1).click();
  const edit = (count) =>
    press(2 * count, (round) =>
      round % 2 ? (round % 4 === 1 ? "ArrowDown" : "ArrowUp") : String(1 + (round % 9)),
    );
  await reportLongTasks(page, "typing", () => edit(100));
  // The undo history is full after 500.
  for (const [when, count] of [
    ["600", 500],
    ["1,600", 1000],
  ]) {
    await edit(count);
    await page.requestGC();
    const { usedSize } = await (await page.context().newCDPSession(page)).send("Runtime.getHeapUsage");
    report(
      `Script heap and wasm memory after ${when} edits`,
      [(usedSize + (await page.evaluate("core.exports.memory.buffer.byteLength"))) / 1e6],
      "MB",
    );
  }
});

test("100,000 bars", async ({ page }) => {
  const lab = labOn(page);
  await lab.open("#generator=braun&braun.tasks=100000&algorithm=mct");
  await page.waitForTimeout(8000);
  const frames = await lab.chart.evaluate(async (chart) => {
    const [{ x, y }, times] = [chart.getBoundingClientRect(), []];
    for (let round = 0; round < 90; round++) {
      const turn = round < 60 ? { deltaY: -15 } : { deltaX: 20 };
      chart.dispatchEvent(
        new WheelEvent("wheel", {
          ...turn,
          clientX: x + 300,
          clientY: y + 90,
          bubbles: true,
          cancelable: true,
        }),
      );
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, at) => time - times[at]);
  });
  report("A frame of zoom and pan, 100,000 bars", frames);
});
