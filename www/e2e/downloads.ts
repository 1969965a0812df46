/** Catches the file that an action saves. */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";

/** Playwright is not told of Firefox's downloads, so they are looked for in a folder of each worker's own. */
export const DOWNLOADS = fileURLToPath(
  new URL(`../test-results/downloads-${process.env.TEST_WORKER_INDEX}`, import.meta.url),
);

export async function savedBy(page, act) {
  if (page.context().browser().browserType().name() === "chromium") {
    const [download] = await Promise.all([page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
  }
  rmSync(DOWNLOADS, { recursive: true, force: true });
  mkdirSync(DOWNLOADS, { recursive: true });
  await act();
  const isWhole = (name) =>
    !name.endsWith(".part") && statSync(join(DOWNLOADS, name), { throwIfNoEntry: false })?.size > 0;
  await expect.poll(() => readdirSync(DOWNLOADS).map(isWhole)).toEqual([true]);
  const [name] = readdirSync(DOWNLOADS);
  return { name, buffer: readFileSync(join(DOWNLOADS, name)) };
}
