/** All labs and an experiment, in Firefox and Chromium, from disk and from a sub-path of a static host. */

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { PAGE } from "../e2e/lab";

const BROWSERS = {
  Firefox: { browser: "firefox", executablePath: process.env.FIREFOX },
  Chromium: { executablePath: process.env.CHROMIUM, args: ["--no-sandbox"] },
};

const VISITS = [
  ["example=lecture&algorithm=min-min", "20 + 140 = 160"],
  ["example=heft-paper&mode=compare", "17.8%"],
  ["example=zhu-feasibility&mode=practise", "Which rule applies?"],
  ["example=jumping-the-queue&step=2", "jumps the queue"],
  ["example=butt-4-hosts", "60.65"],
  ["study=butt-static&study.trials=5", "another size", ".run-study"],
];

for (const [name, options] of Object.entries(BROWSERS)) {
  test(name, async () => {
    const [requests, faults] = [new Set(), []];
    const host = createServer(({ url }, response) => {
      requests.add(url);
      response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(new URL(PAGE)));
    });
    await new Promise((ready) => host.listen(0, "127.0.0.1", ready));
    const browser = await puppeteer.launch(options);
    try {
      for (const base of [PAGE, `http://127.0.0.1:${host.address().port}/course/lab/`]) {
        for (const [link, words, button] of VISITS) {
          const page = await browser.newPage();
          page.on("pageerror", (error) => faults.push(error.message));
          await page.goto(`${base}#${link}`);
          if (button) await page.locator(button).click();
          await page.waitForFunction((words) => document.body.textContent.includes(words), {}, words);
          await page.close();
        }
      }
    } finally {
      await browser.close();
      host.close();
    }
    expect([faults, [...requests]]).toEqual([[], ["/course/lab/"]]);
  });
}
