/** Measures the built page in Chromium. It prints figures and asserts none, since they depend on the machine. */

import { crc32, inflateRawSync } from "node:zlib";
import { test } from "@playwright/test";
import { labOn } from "../e2e/lab";
import { openRunSettings } from "../e2e/simulation";
import { report, reportMemory } from "./report";
import { watchChart } from "./watchChart";
import { watchFrames } from "./watchFrames";

const ROUNDS = 41;

async function timeKeys(page, keyFor, until = "drawn") {
  const samples = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.keyboard.press(keyFor(round));
    samples.push(await page.evaluate(until));
    await page.waitForTimeout(120);
  }
  return samples;
}

for (const [tasks, machines] of [
  [512, 16],
  [8192, 64],
]) {
  const size = `${tasks} × ${machines}`;
  test(`memory at ${size}`, async ({ page, browser }) => {
    test.skip(process.platform !== "linux", "Only Linux reports the peak");
    const lab = labOn(page);
    await page.addInitScript(watchChart);
    await lab.open(`#generator=braun&braun.tasks=${tasks}&braun.machines=${machines}&algorithm=min-min`);
    await page.locator(".ranking li button").first().waitFor();
    await timeKeys(page, () => "ArrowLeft");
    await lab.cell(1, 1).click();
    await timeKeys(page, (round) => (round > 0 && round % 2 === 0 ? "Backspace" : "7"));
    await page.waitForURL(/stored=|problem=/);
    await reportMemory(browser, size);
  });
}

for (const link of [
  "braun&braun.tasks=30&braun.machines=4&algorithm=min-min",
  "layered&layered.tasks=30&algorithm=heft",
]) {
  test(`what if: a drag in ${link}`, async ({ page }) => {
    const lab = labOn(page);
    await page.addInitScript(watchChart);
    await lab.open(`#generator=${link}`);
    await page.locator(".ranking li button").first().waitFor();
    // Only a drawing of the changed run counts, and that comes with the old makespan struck out.
    await page.evaluate('awaited = ".figure s"');
    const box = await lab.chart.boundingBox();
    const samples = [];
    for (let round = 0; round < ROUNDS; round++) {
      // The first bar of the upper row goes to the lower row.
      for (let x = 50; x < box.width; x += 10) {
        await page.mouse.move(box.x + x, box.y + 30);
        if (await page.getByText("Drag it to another machine").count()) break;
      }
      await page.mouse.down();
      await page.mouse.move(box.x + box.width / 2, box.y + box.height - 30);
      await page.mouse.up();
      samples.push(await page.evaluate("drawn"));
      await page.getByRole("button", { name: /^Take back/ }).click();
      await page.waitForTimeout(400);
    }
    report(`A dragged bar until repainted, ${link.split("&")[0]} with 30 tasks`, samples);
  });
}

test("what if: the review of the HEFT paper's graph", async ({ page }) => {
  const lab = labOn(page);
  await lab.open("#example=heft-paper&algorithm=heft");
  await page.getByRole("button", { name: /^[\d.]+% above optimal$/ }).waitFor();
  const samples = [];
  for (let round = 0; round < 7; round++) {
    const from = performance.now();
    await page.getByRole("button", { name: /above optimal/ }).click();
    await page.getByText("The other steps cost nothing.").waitFor();
    samples.push(performance.now() - from);
    await lab.button("Close the review").click();
  }
  report("The review of the HEFT paper's graph, until proved", samples);
});

test("two policies on 16 hosts", async ({ page }) => {
  const lab = labOn(page);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.addInitScript(watchFrames);
  await lab.open("#example=heavy-load&algorithm=symmetric&overlay=sender-initiated&time=500&layout=present");
  await page.waitForTimeout(2000);
  await page.evaluate("work.clear()");
  await lab.button("Play").click();
  await page.waitForTimeout(5000);
  report("A frame of play, two policies on 16 hosts", await page.evaluate("[...work.values()]"));
  await lab.button("Pause").click();
  const samples = [];
  for (let round = 0; round < 11; round++) {
    await lab.button("Disturb").click();
    samples.push(await lab.button("Add tasks").evaluate(timeNewEvent));
    await page.waitForTimeout(1000);
  }
  report("A new event, until it is on screen", samples);
});

/** Runs in the page. An event gets its handle once the new run has been painted. */
async function timeNewEvent(button) {
  const handles = () => document.querySelectorAll(".event-handle").length;
  const before = handles();
  const began = performance.now();
  button.click();
  while (handles() === before) await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - began;
}

test("turning a 6-cube", async ({ page }) => {
  await page.addInitScript(watchChart, "Cube at the time cursor");
  await labOn(page).open("#generator=arriving-jobs&arriving-jobs.dimension=6&arriving-jobs.load=90&step=100");
  await page.waitForTimeout(4000);
  await page.getByRole("application", { name: "Turn the cube" }).focus();
  report(
    "A frame of turning a 6-cube",
    await timeKeys(page, (round) => (round % 3 ? "ArrowRight" : "ArrowDown")),
  );
});

for (const example of ["zhu-feasibility", "jumping-the-queue"]) {
  test(`opening the NASA log, from ${example}`, async ({ page }) => {
    test.skip(!process.env.SCHEDLAB_DATA, "SCHEDLAB_DATA is not set");
    await labOn(page).open(`#example=${example}`);
    const began = performance.now();
    await page
      .getByLabel("Open file")
      .setInputFiles(`${process.env.SCHEDLAB_DATA}/swf/NASA-iPSC-1993-3.1-cln.swf.gz`);
    await page.waitForFunction(() => /of 18066/.test(document.querySelector(".position")?.textContent));
    report(`Opening the NASA log, from ${example}`, [performance.now() - began]);
  });
}

test("100 million tasks", async ({ page, browser }) => {
  const lab = labOn(page);
  await lab.open("#example=butt-16-hosts");
  await openRunSettings(page);
  await page.getByLabel("Tasks", { exact: true }).fill("100000000");
  if (process.platform === "linux") await reportMemory(browser, "before 100 million tasks");
  await lab.button("Run Groups swap hosts").click();
  await page.getByText(/^Decision \d{6,} of/).waitFor({ timeout: 120_000 });
  if (process.platform === "linux") await reportMemory(browser, "after them");
});

test("a keystroke in a rule", async ({ page }) => {
  await page.addInitScript(watchChart);
  await labOn(page).open("#generator=braun&braun.tasks=30&braun.machines=4&algorithm=rule");
  await page.locator(".cm-content").fill("pick t\nplace on m with least finish(t, m) + time(t, m) * 1");
  await page.waitForTimeout(4000);
  // The chart greys at once, so the clock runs until the new makespan and its chart are there.
  await page.evaluate(() => {
    const makespan = document.querySelector("output[aria-label=Makespan]");
    addEventListener(
      "keydown",
      (event) => {
        window.changed = new Promise((resolve) => {
          const watcher = new MutationObserver(async () => {
            watcher.disconnect();
            for (let turn = 0; turn < 5; turn++) await null;
            document.querySelector(".picture canvas").getContext("2d").getImageData(0, 0, 1, 1);
            resolve(performance.now() - event.timeStamp);
          });
          watcher.observe(makespan, { characterData: true, childList: true, subtree: true });
        });
      },
      true,
    );
  });
  const samples = await timeKeys(page, (round) => (round % 2 === 0 ? "0" : "Backspace"), "changed");
  report("A keystroke in a rule until redrawn, 30 × 4", samples);
});

test("300 hand-ins", async ({ page }) => {
  const lab = labOn(page);
  for (const example of ["lecture", "heft-paper", "jumping-the-queue"]) {
    await lab.open(`#example=${example}`);
    for (const name of ["Homework", "A fresh problem for each", "Close"]) await lab.press(name);
  }
  for (const name of ["Homework", "Mark hand-ins"]) await lab.press(name);
  const packed = Buffer.from(page.url().split("=1.")[1], "base64url");
  const homework = crc32(inflateRawSync(packed)).toString(16).padStart(8, "0");
  // Whatever its problems, these can be done, and each is judged in full.
  const six = (answer) => [1, 2, 3, 4, 5, 6].map(answer);
  const placed = [...six((task) => [`T${task}`, "M1"]), ["9"]];
  const answers = [placed, [...six(() => ["9"]), ...placed], six((job) => [`J${job}`, `${100 * job}`])];
  const files = Array.from({ length: 300 }, (_, at) => ({
    name: `${at}.json`,
    mimeType: "text/plain",
    buffer: Buffer.from(JSON.stringify({ homework, student: `s${at}`, answers })),
  }));
  const began = performance.now();
  await page.getByLabel("Open hand-ins").setInputFiles(files);
  await page.waitForFunction(() => document.body.textContent.includes("300 of 300 counted"));
  report("Marking 300 hand-ins of three exercises", [performance.now() - began]);
});
