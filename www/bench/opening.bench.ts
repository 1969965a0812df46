/** Times the opening of the page, in turns with the page that `SCHEDLAB_RELEASED_PAGE` names. It asserts nothing. */

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { test } from "@playwright/test";
import { PAGES, printHeading, printRow } from "./pages";
import { median } from "./report";
import { watchChart } from "./watchChart";

const ROUNDS = 7;

/** Runs in the page. Keeps the time at which the browser put the puzzle on the screen. */
function watchPuzzle() {
  window.drawn = new Promise((resolve) => {
    new PerformanceObserver((list) => {
      const puzzle = list.getEntries().find(({ element }) => element?.closest(".puzzle"));
      if (puzzle) resolve(puzzle.startTime);
    }).observe({ type: "largest-contentful-paint" });
  });
}

const SIGHTS = [
  { name: "The door's puzzle is on screen", hash: "", watch: watchPuzzle },
  { name: "The door's puzzle is live", hash: "", watch: watchChart, label: "Your schedule" },
  { name: "A link's chart is drawn", hash: "#example=lecture&step=2", watch: watchChart },
];

test("opening", async ({ browser }) => {
  test.slow();
  printHeading();
  const sizes = PAGES.map((address) => gzipSync(readFileSync(new URL(address))).length / 1e6);
  printRow("Gzipped, MB", sizes, 3);
  for (const { name, hash, watch, label } of SIGHTS) {
    // Chromium slows only the page's own thread, and not its workers.
    for (const rate of [1, 4]) {
      const samples = PAGES.map(() => []);
      for (let round = 0; round < ROUNDS; round++) {
        for (const [at, address] of PAGES.entries()) {
          const page = await browser.newPage();
          await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
          await page.addInitScript(watch, label);
          await page.goto(address + hash);
          samples[at].push(await page.evaluate("drawn"));
          await page.close();
        }
      }
      printRow(`${name}, main thread ÷ ${rate}, ms`, samples.map(median), 0);
    }
  }
  console.log("\n| In Chromium | Median | Worst |\n|---|--:|--:|");
});
